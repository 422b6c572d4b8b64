// While one of our controls has the focus, the notebook would take plain keys as its shortcuts,
// and "d d" deletes the cell. It skips an element that has this attribute when the key arrives.

function guard({ target, key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (!target.matches?.(".minelab-toolbar *")) return;
  const forNotebook = ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
  target.toggleAttribute("data-lm-suppress-shortcuts", !forNotebook);
}

function render() {
  const listener = (event) => guard(event); // each view adds and removes its own
  window.addEventListener("keydown", listener, true);
  return () => window.removeEventListener("keydown", listener, true);
}

export default { render };
