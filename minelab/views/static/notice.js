// What a panel says when it can no longer work. The style sheet shows the sentence that applies.
function render({ el }) {
  el.classList.add("minelab-notice");
  el.innerHTML = `
    <p role="alert" class="minelab-restarted">Python has restarted, so click here, choose
      Run ▸ Run All Above Selected Cell, and then run this block again with Shift+Enter.</p>
    <p role="alert" class="minelab-late">The page was too slow to start this, so click here and
      run this block again with Shift+Enter.</p>`;
}

export default { render };
