// A screen and a line to type on. Python decides what the screen says.
function make(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  checkHearing(model, el);
  el.classList.add("minelab-terminal", "tex2jax_ignore", "mathjax_ignore");
  const scroller = make("div", el);
  const text = make("pre", scroller, { role: "log" });
  const line = make("label", el);
  const prompt = make("span", line);
  const box = make("input", line, { maxLength: 200, autocomplete: "off", spellcheck: false });

  function draw() {
    const asking = model.get("asking");
    text.textContent = model.get("text");
    prompt.textContent = model.get("prompt");
    box.readOnly = !asking;
    box.placeholder = asking ? "type here, then press Enter" : "The game has ended.";
    scroller.scrollTop = 0; // It is laid out from the bottom up, so this is the newest line.
  }

  // The whole line goes in one message, so a fast typist or a busy kernel loses none of it.
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || box.readOnly) return;
    model.send({ line: box.value });
    box.value = "";
  });
  el.addEventListener("click", () => getSelection().isCollapsed && box.focus({ preventScroll: true }));
  model.on("change:text", draw);
  model.on("change:prompt", draw);
  model.on("change:asking", draw);
  draw();
}

export default { render };
