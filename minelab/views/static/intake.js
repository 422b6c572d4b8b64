// Sends Python a file that is chosen with this button, or pasted or dropped on the panel around it.

const PIECE = 2 ** 20; // Jupyter's server hangs up on a message of over 10 MB
const PASTE = /Mac|iP/.test(navigator.platform) ? "⌘V" : "Ctrl+V";
const LABEL = "Paste, drop or upload a screenshot";

function render({ model, el }) {
  el.innerHTML = `<button class="jupyter-button minelab-intake">${LABEL}</button>
    <input type="file" accept="image/*" style="display: none">`;
  const [button, input] = el.children;
  const panel = () => el.closest(".minelab-panel");

  async function send(file) {
    button.textContent = "Reading the picture…";
    const data = await file.slice(0, model.get("most")).arrayBuffer();
    for (let piece = 0, last = false; !last; piece++) {
      const end = (piece + 1) * PIECE;
      last = end >= data.byteLength;
      model.send({ piece, last }, undefined, [data.slice(end - PIECE, end)]);
    }
  }

  function take(event) {
    const target = event.type === "paste" ? document.activeElement : event.target;
    const { types, files } = event.clipboardData ?? event.dataTransfer;
    if (!panel()?.contains(target) || !types.includes("Files")) return;
    // A spreadsheet copies its cells both as text and as a picture.
    if (event.type === "paste" && target.matches("textarea") && types.includes("text/plain")) return;
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab would open the file
    if (files.length) send(files[0]);
  }

  button.title = `Click to choose a file. To paste, click anywhere in the editor and press ${PASTE}`;
  button.onclick = () => input.click();
  input.onchange = () => send(input.files[0]).then(() => (input.value = ""));
  model.on("msg:custom", () => (button.textContent = LABEL));
  const listening = new AbortController();
  for (const type of ["paste", "dragover", "drop"]) {
    window.addEventListener(type, take, { capture: true, signal: listening.signal });
  }
  return () => listening.abort();
}

export default { render };
