// The time is read from Date.now() and never counted in ticks, which a hidden tab slows down.
export default () => {
  let banked = 0; // milliseconds used before the last pause
  let since = null; // when the clock last started, or null while it stands still
  const used = () => banked + (since === null ? 0 : Date.now() - since);

  function render({ model, el }) {
    const box = document.createElement("div");
    box.className = "minelab-clock";
    const tags = ["b", "time", "progress", "button", "button", "span"];
    const [label, face, bar, start, reset, note] = tags.map((tag) =>
      box.appendChild(document.createElement(tag)),
    );
    face.setAttribute("role", "timer");
    note.setAttribute("role", "status");
    bar.setAttribute("aria-label", "time left");
    const write = (node, text) => node.textContent === text || (node.textContent = text);

    function draw() {
      const left = model.get("seconds") - Math.floor(used() / 1000);
      const [minutes, seconds] = [Math.floor(Math.abs(left) / 60), Math.abs(left) % 60];
      write(label, model.get("label"));
      write(face, `${left < 0 ? "+" : ""}${minutes}:${String(seconds).padStart(2, "0")}`);
      write(start, since !== null ? "Pause" : banked ? "Resume" : "Start");
      write(reset, "Reset");
      write(note, left <= 0 ? "Time is up." : "");
      bar.value = Math.max(0, left) / model.get("seconds");
      box.classList.toggle("minelab-overtime", left <= 0);
    }

    start.onclick = () => {
      [banked, since] = [used(), since === null ? Date.now() : null];
      draw();
    };
    reset.onclick = () => {
      [banked, since] = [0, null];
      draw();
    };
    draw();
    el.append(box);
    const timer = setInterval(draw, 250);
    return () => clearInterval(timer);
  }

  return { render };
};
