// Python keeps the time. This only lets it tick between one move and the next.
function render({ model, el }) {
  checkHearing(model, el);
  const face = el.appendChild(document.createElement("time"));
  face.setAttribute("role", "timer");
  el.classList.add("minelab-stopwatch");
  let heard;

  function draw() {
    const [seconds, running] = model.get("time");
    const now = Math.floor(seconds + (running ? (performance.now() - heard) / 1000 : 0));
    const text = `${Math.floor(now / 60)}:${String(now % 60).padStart(2, "0")}`;
    if (face.textContent !== text) face.textContent = text;
  }

  function hear() {
    heard = performance.now();
    draw();
  }

  model.on("change:time", hear);
  hear();
  model.send({}); // after a reload, the time that we have is that of the last move
  const timer = setInterval(() => stopped(el) || draw(), 250);
  return () => clearInterval(timer);
}

export default { render };
