// Sends the whole path on Enter. The stock text field says "Enter" before the last letters have reached Python.
function render({ model, el }) {
  el.style.display = "flex";
  el.innerHTML = `
    <div class="jupyter-widgets widget-inline-hbox widget-text" style="width: 340px">
      <input type="text" placeholder="or type the path of a file" aria-label="The path of a file">
    </div>
    <button class="jupyter-widgets jupyter-button widget-button">Read path</button>`;
  const field = el.querySelector("input");
  const send = () => model.send({ path: field.value });
  const show = () => (field.value = model.get("value"));
  el.querySelector("button").onclick = send;
  field.dataset.lmSuppressShortcuts = "true"; // or Jupyter takes Enter for itself
  field.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) send(); // a Chinese keyboard ends a word with Enter
  };
  model.on("change:value", show);
  show();
}

export default { render };
