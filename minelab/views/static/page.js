// Tells heatmap/live.py what only the page knows: its theme, and the room beside a board.

function followTheme(model) {
  const report = () => {
    const { dataset, classList } = document.body;
    model.set("dark", dataset.jpThemeLight === "false" || classList.contains("vscode-dark"));
    model.save_changes();
  };
  const observer = new MutationObserver(report);
  observer.observe(document.body, { attributeFilter: ["data-jp-theme-light", "class"] });
  report();
  return observer;
}

// Python draws the heatmap for the space that it gets, so that its words stay sharp and legible.
// The style sheet stretches `el` over the board, so it has the board's size.
function followRoom(model, el) {
  let timer, watched;
  const report = () => {
    const image = el.closest(".minelab-table")?.querySelector(".minelab-heatmap");
    if (image && !watched) observer.observe((watched = image));
    if (!image?.clientWidth) return;
    const height = Math.max(el.offsetHeight, 240); // a small board's legend needs some more
    model.set("room", [image.clientWidth, height, Math.min(devicePixelRatio, 2)]);
    model.save_changes();
  };
  const observer = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(report, 100);
  });
  observer.observe(el);
  return observer;
}

function render({ model, el }) {
  el.classList.add("minelab-page");
  const observers = [followTheme(model), followRoom(model, el)];
  return () => observers.forEach((observer) => observer.disconnect());
}

export default { render };
