// While the focus is inside one of our widgets, the notebook would take keys as its own shortcuts:
// "d d" and "x" remove the block, and Ctrl+Z erases its code.
const SUPPRESS = "data-lm-suppress-shortcuts"; // the notebook skips a focused element that has it
const guardedBox = ({ target }) => target?.closest?.(".minelab-guarded");
const panelOf = (element) => element.closest(".minelab-panel") ?? element;

// Is this part of a widget that asks to be run again?
function stopped(element) {
  const panel = panelOf(element);
  const signs = ".minelab-deaf, .minelab-waiting:not(:empty)";
  return panel.matches(".jupyter-widgets-disconnected") || Boolean(panel.querySelector(signs));
}

function guardKey(event) {
  const box = guardedBox(event);
  if (!box) return;
  const cell = box.closest(".jp-Cell");
  const onward = event.key === "Enter" && event.shiftKey;
  if (cell && (onward || event.key === "Escape")) {
    cell.focus({ preventScroll: true });
    // Shift+Enter only moves on while the widget works. To run it again would start it afresh.
    const run = { key: "Enter", code: "Enter", keyCode: 13, shiftKey: true, bubbles: true };
    const down = { key: "ArrowDown", code: "ArrowDown", keyCode: 40, bubbles: true };
    const key = stopped(box) ? run : down;
    // The notebook acts when the key comes up. Until then, the next key could overtake this one.
    if (onward) for (const type of ["keydown", "keyup"]) cell.dispatchEvent(new KeyboardEvent(type, key));
    event.preventDefault();
    event.stopPropagation();
  }
  const command = event.ctrlKey || event.metaKey;
  const letter = String.fromCharCode(event.keyCode); // unlike `key`, Latin on a Greek keyboard too
  if (command && !event.altKey && "ZY".includes(letter)) {
    event.stopPropagation();
    if (event.target.matches("textarea, input:not([type=checkbox])")) return; // it undoes its own text
    event.preventDefault();
    const undo = [...panelOf(box).querySelectorAll("button")].find((b) => b.textContent === "Undo");
    if (letter === "Z" && !event.shiftKey && !event.repeat) undo?.click(); // there is no redo
  }
  event.target.toggleAttribute(SUPPRESS, !(command || event.altKey));
}

// A browser has one history for the whole page, so undoing in our text box could reach the code.
function guardHistory(event) {
  const box = guardedBox({ target: document.activeElement });
  if (!box || !event.inputType.startsWith("history")) return;
  event.stopPropagation(); // JupyterLab would cancel an undo that closely follows another key
  if (!box.contains(event.target)) event.preventDefault();
}

// A click beside a control would give the focus to the notebook's block. Let the box take it.
function guardClick(event) {
  const box = guardedBox(event);
  if (box) Object.assign(box, { tabIndex: -1 }).style.outline = "none";
}

// So would a control that is disabled, hidden or removed while it has the focus.
function guardFocus(event) {
  const box = guardedBox(event);
  if (!box || event.relatedTarget) return;
  event.stopPropagation();
  guardClick(event);
  queueMicrotask(() => document.activeElement === document.body && box.focus({ preventScroll: true }));
}

// And so would a right click, which the notebook handles itself unless it never hears of it.
function guardRightPress(event) {
  if (!guardedBox(event) || !(event.button === 2 || event.ctrlKey)) return;
  event.stopPropagation();
}

let rightClicked = false; // whether the present press has been a right click already

function guardMenu(event) {
  const box = guardedBox(event);
  if (!box) return;
  rightClicked = event.ctrlKey;
  const button = event.target.closest("button");
  (event.target.closest("button:enabled, input, textarea") ?? box).focus({ preventScroll: true });
  if (!button || button.closest(".minelab-board")) return; // a board hears its own right clicks
  event.preventDefault(); // a menu would take the focus from a plain button
  event.stopPropagation();
}

// Ctrl-click is one right click. Safari sends it as "contextmenu" and then "click", other browsers
// on a Mac send the first of those, and the rest send the second.
function guardCtrlClick(event) {
  if (!event.ctrlKey || !guardedBox(event) || !event.target.closest("button")) return;
  event.stopPropagation();
  if (!rightClicked) event.target.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true }));
  rightClicked = false;
}

if (!window.minelabGuards) {
  window.minelabGuards = true; // one set of listeners serves every widget on the page
  window.addEventListener("keydown", guardKey, true);
  window.addEventListener("beforeinput", guardHistory, true);
  window.addEventListener("pointerdown", guardClick, true);
  window.addEventListener("pointerdown", () => (rightClicked = false), true);
  window.addEventListener("mousedown", guardRightPress, true);
  window.addEventListener("contextmenu", guardMenu, true);
  window.addEventListener("click", guardCtrlClick, true);
  window.addEventListener("focusout", guardFocus, true);
}
