// The browser's half of Sketchpad. A stroke shows at once, and goes to Python when it ends.
const SIDE = 240; // pixels on the page
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function render({ model, el }) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const brush = model.get("brush");
  let rows, last, untouched, cursor, ink = 1;
  const load = () => (rows = model.get("value").map((row) => [...row]));
  load();
  const [high, wide] = [rows.length, rows[0].length];
  const size = Math.max(2, Math.floor(SIDE / Math.max(high, wide)));
  const gap = brush === 1 ? 1 : 0;
  Object.assign(canvas, { width: wide * size, height: high * size, tabIndex: 0 });
  canvas.style.cssText = "display: block; border: 1px solid grey; cursor: crosshair; touch-action: none";
  canvas.setAttribute("aria-label", "Drawing pad. Drag on it, or move with the arrow keys and press Space.");
  canvas.dataset.lmSuppressShortcuts = "true"; // or Jupyter takes the arrow keys for itself

  function show() {
    pen.fillStyle = "#DDDDDD";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    rows.forEach((row, r) => row.forEach((pixel, c) => {
      pen.fillStyle = pixel > 0 ? "black" : "white";
      pen.fillRect(c * size, r * size, size - gap, size - gap);
    }));
    pen.strokeStyle = "#D55E00";
    if (cursor) pen.strokeRect(cursor[1] * size, cursor[0] * size, size, size);
  }

  function send() {
    show();
    model.set("value", rows.map((row) => [...row]));
    model.save_changes();
  }

  function dab([row, column], colour) {
    const [top, left] = [row, column].map((centre) => centre - Math.floor(brush / 2));
    for (let r = Math.max(0, top); r < Math.min(high, top + brush); r++) {
      for (let c = Math.max(0, left); c < Math.min(wide, left + brush); c++) {
        untouched &&= rows[r][c] === colour;
        rows[r][c] = colour;
      }
    }
  }

  function under(event) {
    const box = canvas.getBoundingClientRect();
    return [((event.clientY - box.top) / box.height) * high, ((event.clientX - box.left) / box.width) * wide].map(Math.floor);
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    [last, untouched, cursor] = [under(event), true, null];
    dab(last, ink);
    show();
  };
  canvas.onpointermove = (event) => {
    if (!last) return;
    // A quick hand skips pixels between two events.
    const now = under(event);
    const steps = Math.max(...now.map((x, axis) => Math.abs(x - last[axis])));
    for (let step = 1; step <= steps; step++) {
      dab(last.map((x, axis) => Math.round(x + ((now[axis] - x) * step) / steps)), ink);
    }
    [last, untouched] = [now, untouched && steps === 0];
    show();
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    if (!last) return;
    if (untouched && brush === 1) dab(last, -1); // a plain click on ink rubs it out
    last = null;
    send();
  };
  canvas.onkeydown = (event) => {
    if (!(event.key in STEPS) && event.key !== " ") return;
    event.preventDefault();
    const step = STEPS[event.key] ?? [0, 0];
    cursor = (cursor ?? [0, 0]).map((x, axis) => Math.min([high, wide][axis] - 1, Math.max(0, x + step[axis])));
    if (event.key === " ") dab(cursor, brush === 1 ? -rows[cursor[0]][cursor[1]] : ink);
    send();
  };

  function button(label, action) {
    const made = Object.assign(document.createElement("button"), { textContent: label, onclick: action });
    made.className = "jupyter-button widget-button";
    made.style.cssText = "width: 78px; margin: 4px 2px 4px 0";
    return made;
  }

  function use(colour) {
    ink = colour;
    tools.forEach((tool, place) => {
      tool.classList.toggle("mod-primary", ink === [1, -1][place]);
      tool.setAttribute("aria-pressed", ink === [1, -1][place]);
    });
  }

  const tools = [button("Draw", () => use(1)), button("Erase", () => use(-1))];
  const clear = button("Clear", () => {
    rows.forEach((row) => row.fill(-1));
    use(1);
    send();
  });
  model.on("change:value", () => {
    if (!last) load();
    show();
  });
  el.classList.add("sketchpad");
  el.append(canvas, ...tools, clear);
  use(1);
  show();
}

export default { render };
