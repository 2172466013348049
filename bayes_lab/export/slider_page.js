// The script of an exported animation: shows the frame that the slider is at.

const STEP_MS = 80;
const stops = JSON.parse(document.getElementById("stops").textContent);
const [frame, plot, formulas] = ["frame", "plot", "formulas"].map((id) => document.getElementById(id));
const [button, slider, output] = ["button", "input", "output"].map((name) => document.querySelector(name));
const { width, height, scene } = stops[0].figure.layout;

function show() {
  const stop = stops[slider.valueAsNumber];
  const { data, layout } = structuredClone(stop.figure);
  output.innerHTML = stop.shown;
  slider.ariaValueText = output.textContent;
  formulas.innerHTML = stop.formulas;
  window.Plotly.react(plot, data, layout, { staticPlot: !scene, displayModeBar: false });
}

let timer = null;
let direction = 1;

function step() {
  if (!stops[slider.valueAsNumber + direction]) direction = -direction;
  slider.valueAsNumber += direction;
  show();
}

function toggle() {
  clearInterval(timer);
  timer = timer ? null : setInterval(step, STEP_MS);
  [button.textContent, button.dataset.other] = [button.dataset.other, button.textContent];
}

button.addEventListener("click", toggle);
slider.addEventListener("input", () => {
  if (timer) toggle();
  show();
});
frame.style.setProperty("--shape", width / height);
new ResizeObserver(() => (plot.style.transform = `scale(${frame.clientWidth / width})`)).observe(frame);
show();
