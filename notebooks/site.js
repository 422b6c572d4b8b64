// What `minelab lab` does for a learner, on a site that has no server. build_site.py adds it.

const TOUR = "00_tour.ipynb";
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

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

async function openTheTour(app, asked) {
  await app.restored;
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
    openTheTour(app, asked);
  },
});
