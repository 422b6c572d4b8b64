// Shows one step of the story that reason.py sends, and reports which step that is.

const LAYOUT = `
  <header>
    <nav aria-label="Steps of the reason">
      <button data-by="-1">Back</button><button data-by="1">Next</button><span></span>
    </nav>
    <b></b><mark></mark><small></small>
  </header>
  <section><div role="status"></div><figure></figure></section>`;

function render({ model, el }) {
  checkHearing(model, el);
  el.classList.add("minelab-reason", "tex2jax_ignore", "mathjax_ignore");
  el.innerHTML = LAYOUT;
  const part = (selector) => el.querySelector(selector);
  const inReach = (step) => step >= 0 && step < model.get("story").steps.length;

  function paint() {
    const { headline, footer, ways, steps } = model.get("story");
    el.hidden = !steps;
    if (!steps) return;
    const step = Math.min(model.get("step"), steps.length - 1);
    const { words, supposing, pattern } = steps[step];
    part("nav").hidden = steps.length === 1;
    part("nav span").textContent = `${step + 1} of ${steps.length}`;
    // Not `disabled`: that would drop the focus, and the next key would go to the notebook.
    for (const button of el.querySelectorAll("button")) {
      button.setAttribute("aria-disabled", !inReach(step + Number(button.dataset.by)));
    }
    part("header b").textContent = headline;
    part("mark").textContent = pattern && `${pattern} pattern`;
    part("small").textContent = footer;
    part("figure").innerHTML = ways;
    let box = part("[role=status]");
    box.replaceChildren();
    for (const supposed of supposing) {
      box = box.appendChild(document.createElement("blockquote"));
      box.appendChild(document.createElement("i")).textContent = `If ${supposed}:`;
    }
    box.append(words);
  }

  function move(by) {
    if (!inReach(model.get("step") + by)) return;
    model.set("step", model.get("step") + by);
    model.save_changes();
  }

  part("nav").addEventListener("click", ({ target }) => move(Number(target.dataset.by)));
  part("nav").addEventListener("keydown", ({ key }) => move({ ArrowLeft: -1, ArrowRight: 1 }[key]));
  model.on("change:story change:step", paint);
  paint();
}

export default { render };
