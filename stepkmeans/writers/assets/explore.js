// Reports drags and clicks to Python, and shows what comes back. There is no k-means here.
function render({ model, el }) {
  el.innerHTML = `<div class="stepkmeans explore tex2jax_ignore mathjax_ignore">
    <div class="controls">
      <label>k <input class="k" type="number" min="1" max="20"></label>
      <label><span class="step"></span> <input class="frame" type="range" min="0"></label>
      <span class="status" aria-live="polite"></span>
    </div>
    <div class="beside"><div class="text"></div>
      <div class="stage"><div class="picture"></div><p class="note hint"></p></div></div></div>`;
  const part = name => el.querySelector(`.${name}`);
  const picture = part("picture");
  let dragged = null, busy = false, waiting = null;

  // One request at a time; of those made meanwhile, only the latest matters.
  function send(message) {
    if (busy) waiting = message;
    else { busy = true; model.send(message); }
  }

  function toPicture([x, y]) {
    const { box: [left, top, width, height], limits: [x0, x1, y0, y1] } = model.get("shown");
    return [left + (x - x0) / (x1 - x0) * width, top + (y1 - y) / (y1 - y0) * height];
  }

  function toData(px, py) {
    const { box: [left, top, width, height], limits: [x0, x1, y0, y1] } = model.get("shown");
    const within = share => Math.max(0.02, Math.min(0.98, share));
    return [x0 + within((px - left) / width) * (x1 - x0), y1 - within((py - top) / height) * (y1 - y0)];
  }

  function pointed(event) {
    const screen = picture.querySelector("svg").getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(screen);
    return toData(x, y);
  }

  function show() {
    const shown = model.get("shown");
    const focused = picture.querySelector(".handle:focus")?.dataset.index;
    const handles = shown.starts.map((start, index) =>
      `<g class="handle" data-index="${index}" tabindex="0" transform="translate(${toPicture(start)})">
        <circle r="14"/><text x="-19" y="-11">${index + 1}</text></g>`);
    picture.innerHTML = shown.picture.replace("</svg>", `${handles.join("")}</svg>`);
    for (const handle of picture.querySelectorAll(".handle")) {
      handle.ariaLabel = `${shown.words.start} ${+handle.dataset.index + 1}`;
      if (handle.dataset.index === focused) handle.focus();
    }
    part("text").innerHTML = shown.text;
    part("status").textContent = shown.status;
    part("hint").textContent = shown.words.hint;
    part("step").textContent = shown.words.step;
    part("k").value = shown.starts.length;
    Object.assign(part("frame"), { max: shown.last, value: shown.frame });
    const next = waiting;
    busy = false;
    waiting = null;
    if (next) send(next);
  }

  picture.onpointerdown = event => {
    const handle = event.target.closest(".handle");
    if (!handle) return;
    dragged = +handle.dataset.index;
    picture.setPointerCapture(event.pointerId);
  };
  picture.onpointermove = event => {
    if (dragged !== null) send({ action: "move", index: dragged, at: pointed(event) });
  };
  picture.onpointerup = picture.onpointercancel = () => { dragged = null; };
  picture.ondblclick = event => {
    const spot = document.elementsFromPoint(event.clientX, event.clientY).find(e => e.matches(".spot"));
    send(spot ? { action: "remove", index: +spot.dataset.point } : { action: "add", at: pointed(event) });
  };
  picture.onkeydown = event => {
    const step = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] }[event.key];
    const index = event.target.dataset.index;
    if (!step || index === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const [x, y] = toPicture(model.get("shown").starts[index]);
    send({ action: "move", index: +index, at: toData(x + step[0], y + step[1]) });
  };
  part("k").onchange = event => send({ action: "k", index: Math.round(event.target.value) });
  part("frame").oninput = event => send({ action: "frame", index: +event.target.value });
  model.on("change:shown", show);
  show();
  return () => model.off("change:shown", show);
}

export default { render };
