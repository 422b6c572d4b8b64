// What `minelab lab` does for a learner, on a site that has no server. build_site.py adds it,
// after a line that sets SITE: the address of Pyodide, and the code of the tour's first board.

const TOUR = "00_tour.ipynb";
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];
const PATIENCE = 120_000; // milliseconds. Some filters never answer, so that nothing fails.
const ADVICE = `Check your connection and reload this page. If a school or office filters the web,
  ask for ${new URL(SITE.pyodide).host} to be allowed, or try another network.
  You can still read the lessons.`;

// Python starts to download while JupyterLab does. This also finds out whether it can.
const downloaded = Promise.all(
  RUNTIME.map(async (name) => {
    const response = await fetch(SITE.pyodide + name);
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    await response.blob();
  }),
);
const failures = new BroadcastChannel("minelab-failed"); // from site_python.js
const failed = new Promise((_, reject) => (failures.onmessage = ({ data }) => reject(data)));

// A widget dies with its kernel, so save the picture that each of minelab's carries.
function keepPictures(contents) {
  const save = contents.save.bind(contents);
  contents.save = (path, model) => {
    if (model?.type !== "notebook" || !model.content) return save(path, model);
    const content = structuredClone(model.content);
    for (const output of content.cells.flatMap((cell) => cell.outputs ?? [])) {
      if (output.metadata?.minelab) delete output.data[WIDGET_VIEW];
    }
    return save(path, { ...model, content });
  };
}

// Save as a run starts, since it may never end, and again with its results.
function saveEachRun(app) {
  let saving = Promise.resolve(); // One at a time, or each takes the other for a rival's edit.
  app.commands.commandExecuted.connect((_, { id, result }) => {
    if (!/^(notebook|runmenu):.*run/.test(id)) return;
    const context = app.shell.currentWidget?.context;
    const save = () => (saving = saving.then(() => context?.save()).catch(console.error));
    save();
    result.then(save, save);
  });
}

// Load Python and minelab with a word of progress, while the stored pictures stay in view.
async function loadPython({ node, sessionContext }) {
  const note = node.appendChild(document.createElement("div"));
  Object.assign(note, { className: "minelab-loading", role: "status" });
  const say = (text) => (note.textContent = text);
  say("Downloading Python (step 1 of 2). You can read on meanwhile.");
  const slow = setTimeout(say, PATIENCE, `Python is taking long to load. ${ADVICE}`);
  try {
    await downloaded;
    say("Starting Python and minelab (step 2 of 2). You can read on meanwhile.");
    await Promise.race([sessionContext.ready, failed]);
    const nothing = { code: "", silent: true, store_history: false };
    await Promise.race([sessionContext.session?.kernel?.requestExecute(nothing).done, failed]);
    note.remove();
  } catch (error) {
    say(`Python could not be loaded. ${ADVICE}`);
    throw error;
  } finally {
    clearTimeout(slow);
  }
}

async function welcome(panel) {
  await panel.context.ready;
  const isBoard = (cell) => cell.model.sharedModel.source === SITE.firstBoard;
  const board = panel.context.path === TOUR ? panel.content.widgets.find(isBoard) : undefined;
  let untouched = Boolean(board);
  board?.model.outputs.changed.connect(() => (untouched = false)); // The visitor ran it first.
  await loadPython(panel);
  if (untouched && !board.isDisposed && isBoard(board)) {
    await board.constructor.execute(board, panel.sessionContext);
  }
}

async function watchLessons(app, asked) {
  await app.restored;
  const seen = new WeakSet();
  const onChange = () => {
    const panel = app.shell.currentWidget;
    if (matchMedia("(max-width: 760px)").matches) app.shell.collapseLeft();
    if (!panel?.context?.path.endsWith(".ipynb") || !panel.sessionContext || seen.has(panel)) return;
    seen.add(panel);
    welcome(panel);
  };
  app.shell.currentChanged.connect(onChange);
  onChange();
  const reopened = [...app.shell.widgets("main")].some((widget) => widget.context);
  if (!asked && !reopened) app.commands.execute("docmanager:open", { path: TOUR });
}

// JupyterLite hands over its application by setting this name.
const asked = new URLSearchParams(location.search).has("path");
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    keepPictures(app.serviceManager.contents);
    saveEachRun(app);
    watchLessons(app, asked);
  },
});
