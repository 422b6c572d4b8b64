// Paints the faces that board.py sends, and reports clicks and keys. No rules of the game here.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const PATIENCE_MS = 1500;

function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function cellButton(row, col) {
  const button = element("button", "minelab-cell");
  Object.assign(button.dataset, { row, col });
  button.tabIndex = row === 0 && col === 0 ? 0 : -1; // the whole board is one tab stop
  return button;
}

function render({ model, el }) {
  checkHearing(model, el);
  const board = element("div", "minelab-board");
  const waiting = element("div", "minelab-waiting");
  board.setAttribute("role", "group");
  board.setAttribute("aria-label", "Minesweeper board");
  waiting.setAttribute("role", "status");
  el.classList.add("minelab-frame", "minelab-guarded");
  el.append(board, waiting);
  let buttons = [];
  let lastId, timer;

  function build(rows, cols) {
    const range = (length) => [...Array(length).keys()];
    const index = (n) => element("span", "minelab-index", n);
    buttons = range(rows).map((row) => range(cols).map((col) => cellButton(row, col)));
    board.style.cssText = `--rows: ${rows}; --cols: ${cols};`;
    board.replaceChildren(index(""), ...range(cols).map(index));
    buttons.forEach((line, row) => board.append(index(row), ...line));
  }

  function paint() {
    const { faces, grid } = model.get("picture");
    if (!grid) return;
    if (grid.length !== buttons.length || grid[0].length !== buttons[0].length) {
      build(grid.length, grid[0].length);
    }
    const signatures = faces.map((face) => JSON.stringify(face));
    grid.forEach((line, row) =>
      line.forEach((n, col) => {
        const button = buttons[row][col];
        if (button.signature === signatures[n]) return;
        button.signature = signatures[n];
        const [text, ...sign] = faces[n].text.split(/(?=%)/); // a small cell hides the sign
        button.replaceChildren(text, ...sign.map((text) => element("span", "minelab-sign", text)));
        button.className = faces[n].classes;
        button.style.cssText = faces[n].colours;
        button.setAttribute("aria-label", `row ${row}, column ${col}: ${faces[n].words}`);
      }),
    );
  }

  function send({ dataset }, press) {
    if (!dataset.row || el.closest(".jupyter-widgets-disconnected")) return;
    timer ??= setTimeout(() => {
      waiting.textContent = "Waiting for Python. If the kernel has stopped, run this block again.";
    }, PATIENCE_MS);
    lastId = Math.random();
    model.send({ row: Number(dataset.row), col: Number(dataset.col), press, id: lastId });
  }

  function answered(message) {
    if (message.answered !== lastId) return;
    clearTimeout(timer);
    timer = undefined;
    waiting.textContent = "";
  }

  board.addEventListener("click", (event) => send(event.target, "left"));
  board.addEventListener("contextmenu", (event) => {
    event.preventDefault(); // the browser's menu
    event.stopPropagation(); // JupyterLab's menu
    send(event.target, "right");
  });
  board.addEventListener("focusin", ({ target }) => {
    board.querySelector('[tabindex="0"]').tabIndex = -1;
    target.tabIndex = 0;
  });
  board.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) {
      const [down, right] = ARROWS[key];
      buttons[Number(target.dataset.row) + down]?.[Number(target.dataset.col) + right]?.focus();
    } else if (key === "Enter") {
      send(target, "left");
    } else if (["Backspace", "Delete"].includes(key) && model.get("hotkeys").includes("?")) {
      send(target, "?");
    } else if (key.length === 1 && model.get("hotkeys").includes(key.toLowerCase())) {
      if (!event.repeat) send(target, key.toLowerCase());
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });

  model.on("change:picture", paint);
  model.on("msg:custom", answered);
  paint();
  return () => clearTimeout(timer);
}

export default { render };
