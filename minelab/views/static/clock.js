// The time is read from Date.now() and never counted in ticks, which a hidden tab slows down.
export default () => {
  let state = [0, null]; // milliseconds used before the last pause, and the last start or null

  function render({ model, el }) {
    const box = document.createElement("div");
    box.className = "minelab-clock minelab-guarded";
    const tags = ["b", "time", "progress", "button", "button", "span"];
    const [label, face, bar, start, reset, note] = tags.map((tag) =>
      box.appendChild(document.createElement(tag)),
    );
    face.setAttribute("role", "timer");
    note.setAttribute("role", "status");
    bar.setAttribute("aria-label", "time left");
    const write = (node, text) => node.textContent === text || (node.textContent = text);

    const key = `minelab-clock ${model.get("seconds")} ${model.get("label")}`;
    const used = ([banked, since]) => banked + (since === null ? 0 : Date.now() - since);

    function remember(next) {
      state = next ?? state;
      try {
        if (next) localStorage.setItem(key, JSON.stringify(next));
        state = JSON.parse(localStorage.getItem(key)) ?? state;
      } catch {} // where a page may not store, the clock lasts as long as the page
      return state;
    }

    function draw(next) {
      const [banked, since] = remember(next);
      const left = model.get("seconds") - Math.floor(used(state) / 1000);
      const [minutes, seconds] = [Math.floor(Math.abs(left) / 60), Math.abs(left) % 60];
      write(label, model.get("label"));
      write(face, `${left < 0 ? "+" : ""}${minutes}:${String(seconds).padStart(2, "0")}`);
      write(start, since !== null ? "Pause" : banked ? "Resume" : "Start");
      write(reset, "Reset");
      write(note, left <= 0 ? "Time is up." : "");
      bar.value = Math.max(0, left) / model.get("seconds");
      box.classList.toggle("minelab-overtime", left <= 0);
    }

    start.onclick = () => draw([used(state), state[1] === null ? Date.now() : null]);
    reset.onclick = () => draw([0, null]);
    draw();
    el.append(box);
    const timer = setInterval(() => draw(), 250);
    return () => clearInterval(timer);
  }

  return { render };
};
