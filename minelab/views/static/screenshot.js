// Draws a picture with a grid over it, and reports where the grid's box is dragged to.

// A box is [left, top, right, bottom], and each corner holds two of those.
const CORNERS = { "top left": [0, 1], "top right": [2, 1], "bottom left": [0, 3], "bottom right": [2, 3] };
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const SETTLE_MS = 400; // after an arrow key, before Python is asked to read the picture again

function render({ model, el }) {
  checkHearing(model, el);
  el.classList.add("minelab-shot");
  el.innerHTML = `<svg role="group" aria-label="Screenshot" preserveAspectRatio="xMinYMin">
      <image preserveAspectRatio="none"/><path class="minelab-lines"/><g></g><rect class="minelab-box"/>
      ${Object.keys(CORNERS).map((name) => `<circle role="button" tabindex="0" aria-label="${name}"/>`).join("")}
    </svg><label><input type="checkbox"> Whole picture</label>`;
  const [svg, whole] = el.querySelectorAll("svg, input");
  const [image, lines, rings, body, ...handles] = svg.children;
  const set = (node, values) => Object.entries(values).forEach((pair) => node.setAttribute(...pair));
  const sidesOf = (node) => CORNERS[node.getAttribute("aria-label")];
  let box, drag, timer, url;

  function drawGrid() {
    const { rows, cols, rings: ringed } = model.get("frame");
    const [left, top, right, bottom] = box;
    const [width, height] = [(right - left) / cols, (bottom - top) / rows];
    const each = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("");
    const across = each(rows, (row) => `M${left} ${top + row * height}H${right}`);
    set(lines, { d: across + each(cols, (col) => `M${left + col * width} ${top}V${bottom}`) });
    set(body, { x: left, y: top, width: right - left, height: bottom - top });
    const ring = ([row, col, colour]) =>
      `<rect x="${left + col * width}" y="${top + row * height}" width="${width}" height="${height}" stroke="${colour}"/>`;
    rings.innerHTML = drag ? "" : ringed.map(ring).join("");
    handles.forEach((node) => set(node, { cx: box[sidesOf(node)[0]], cy: box[sidesOf(node)[1]] }));
  }

  function draw() {
    const frame = model.get("frame");
    if (!frame.box || drag) return;
    box = [...frame.box];
    const [left, top, right, bottom] = whole.checked || !frame.read ? [0, 0, ...frame.size] : box;
    const margin = Math.max(right - left, bottom - top) / 25;
    const view = [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
    set(svg, { viewBox: view.join(" ") });
    set(image, { width: frame.size[0], height: frame.size[1] });
    handles.forEach((node) => set(node, { r: margin * 0.45 }));
    drawGrid();
  }

  function load() {
    URL.revokeObjectURL(url);
    set(image, { href: (url = URL.createObjectURL(new Blob([model.get("png")], { type: "image/png" }))) });
  }

  // Move these sides of a box, and keep the result inside the picture and the right way round.
  function move(from, sides, by) {
    const { size } = model.get("frame");
    const to = from.map((at, side) => (sides.includes(side) ? at + by[side % 2] : at));
    const [x, y, u, v] = to.map((at, side) => Math.round(Math.max(0, Math.min(at, size[side % 2]))));
    if (x !== u && y !== v) box = [Math.min(x, u), Math.min(y, v), Math.max(x, u), Math.max(y, v)];
    drawGrid();
  }

  function report() {
    if (`${box}` === `${model.get("frame").box}`) draw();
    else model.send({ box });
  }

  const point = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  svg.onpointerdown = (event) => {
    if (event.button) return;
    const { x, y } = point(event);
    const sides = event.target === body ? [0, 1, 2, 3] : sidesOf(event.target); // or else a new box
    drag = { x, y, from: sides ? box : [x, y, x, y], sides: sides ?? [2, 3], start: event };
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = (event) => {
    if (!drag) return;
    drag.moved ||= Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) > 3;
    if (drag.moved) move(drag.from, drag.sides, [point(event).x - drag.x, point(event).y - drag.y]);
  };
  svg.onlostpointercapture = () => {
    drag = undefined;
    report();
  };
  svg.onkeydown = (event) => {
    if (!(event.key in ARROWS) || !sidesOf(event.target)) return;
    event.preventDefault();
    move(box, sidesOf(event.target), ARROWS[event.key]);
    clearTimeout(timer);
    timer = setTimeout(report, SETTLE_MS);
  };

  whole.onchange = draw;
  model.on("change:frame", draw);
  model.on("change:png", load);
  load();
  draw();
  return () => URL.revokeObjectURL(url);
}

export default { render };
