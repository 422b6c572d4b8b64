// If a script takes over two seconds to load, anywidget still draws it but drops all that Python
// sends. So ask for an echo. A kernel that is idle again has answered, whether we heard it or not.
function checkHearing(model, el) {
  let heard = false;
  const show = () => el.classList.toggle("minelab-deaf", !heard);
  model.on("msg:custom", () => {
    heard = true;
    show();
  });
  const status = ({ content }) => content.execution_state === "idle" && setTimeout(show, 1000);
  model.send({ echo: true }, { iopub: { status } });
}

