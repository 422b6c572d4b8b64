// While the focus is inside one of our widgets, the notebook would take plain keys as shortcuts:
// "d d" and "x" remove the cell. It skips a focused element that has this attribute when the key arrives.
const SUPPRESS = "data-lm-suppress-shortcuts";
const guardedBox = ({ target }) => target.closest?.(".minelab-guarded");

function guardKey(event) {
  const box = guardedBox(event);
  if (!box) return;
  const cell = box.closest(".jp-Cell");
  const onward = event.key === "Enter" && event.shiftKey;
  if (cell && (onward || event.key === "Escape")) {
    // Shift+Enter only moves on. To run the cell again would throw the widget's state away.
    cell.focus({ preventScroll: true });
    const down = { key: "ArrowDown", code: "ArrowDown", keyCode: 40, bubbles: true };
    // The notebook acts when the key comes up. Until then, the next key could overtake this one.
    if (onward) for (const type of ["keydown", "keyup"]) cell.dispatchEvent(new KeyboardEvent(type, down));
    event.preventDefault();
    event.stopPropagation();
  }
  event.target.toggleAttribute(SUPPRESS, !(event.ctrlKey || event.metaKey || event.altKey));
}

// A click beside a control would give the focus to the notebook's cell. Let the box take it.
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

if (!window.minelabGuards) {
  window.minelabGuards = true; // one set of listeners serves every widget on the page
  window.addEventListener("keydown", guardKey, true);
  window.addEventListener("pointerdown", guardClick, true);
  window.addEventListener("focusout", guardFocus, true);
}
