// Draws one Plotly figure, and keeps its handles on top of it.

import { Handles } from "./handles.js";
import { nudge } from "./nudge.js";
import { watchPanning } from "./panning.js";

const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

// The camera follows the pointer smoothly, and so a little late.
const CAMERA_LAG_MS = 80;

export const plotly = new Promise((resolve, reject) => {
  const script = document.createElement("script");
  script.src = new URL("plotly.min.js", import.meta.url);
  script.addEventListener("load", () => resolve(window.Plotly));
  script.addEventListener("error", reject);
  document.head.append(script);
});

const pointsOf = ({ x, y, text }) => (text ? { x, y, text } : { x, y });

export class Plot {
  #figure;
  #drawn = null;
  /** Traces whose points are not on screen yet. */
  #moved = new Set();
  /** Whether points have been moved that Plotly has not been told about. */
  #nudged = false;
  #restyled = false;
  #live = false;
  #busy = false;
  #destroyed = false;
  #turning = false;

  constructor(editor) {
    this.element = document.createElement("div");
    this.element.className = "plot-frame";
    this.graph = this.element.appendChild(document.createElement("div"));
    this.graph.role = "img";
    this.axes = [];
    this.handles = new Handles(this, editor);
    watchPanning(this, editor);
    this.element.addEventListener("pointerdown", () => this.#figure.layout.scene && this.#watchTurn(editor));
  }

  /** Plotly's own event misses a finger, and a mouse that is let go outside the plot. */
  #watchTurn(editor) {
    // oxlint-disable-next-line no-underscore-dangle
    const scene = this.graph._fullLayout?.scene?._scene;
    if (!scene) return;
    const direction = () => {
      const { eye, center } = scene.getCamera();
      return [eye.x - center.x, eye.y - center.y, eye.z - center.z];
    };
    const before = direction();
    const turn = new AbortController();
    const finish = async () => {
      turn.abort();
      this.#turning = true;
      await new Promise((resolve) => setTimeout(resolve, CAMERA_LAG_MS));
      this.#turning = false;
      const value = scene.glplot ? direction() : before;
      if (Math.hypot(...value.map((part, k) => part - before[k])) > 1e-3) editor.act({ op: "TurnCamera", value });
    };
    for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, finish, turn);
  }

  get settled() {
    return !this.#busy && !this.#turning && !this.#restyled && !this.#moved.size;
  }

  apply({ figure, moved, axes, description }) {
    this.axes = axes;
    if (this.graph.ariaLabel !== description) this.graph.ariaLabel = description;
    if (figure) {
      this.#figure = figure;
      this.#restyled = true;
    }
    for (const [index, points] of Object.entries(moved ?? {})) {
      Object.assign(this.#figure.data[index], points);
      this.#moved.add(Number(index));
    }
  }

  /** Takes the quickest way that will do. Frames that arrive while Plotly is at work are drawn as one. */
  async draw(live) {
    this.#live = live;
    if (this.#drawn) this.handles.place();
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (!this.#destroyed) {
        if (this.#restyled) await this.#redraw();
        else if (this.#live ? this.#nudge() : !this.#moved.size && !this.#nudged) break;
        else await this.#update();
      }
    } finally {
      this.#busy = false;
    }
    if (this.#destroyed) this.destroy();
  }

  destroy() {
    this.#destroyed = true;
    if (!this.#busy) window.Plotly?.purge(this.graph);
  }

  async #redraw() {
    const Plotly = await plotly;
    const { data, layout } = this.#figure;
    this.#restyled = false;
    this.#moved.clear();
    this.#nudged = false;
    this.#drawn = data.map((trace, index) => ({ ...trace, uid: `t${index}` }));
    const config = { staticPlot: !layout.scene, displayModeBar: false, scrollZoom: false };
    // Plotly writes into what it is given.
    await Plotly.react(this.graph, this.#drawn.map((trace) => ({ ...trace })), structuredClone(layout), config);
    this.handles.place();
    await new Promise(requestAnimationFrame);
  }

  #nudge() {
    for (const index of this.#moved) {
      const trace = this.#figure.data[index];
      if (!nudge(this.graph, trace, this.#drawn[index], this.axes)) return false;
      Object.assign(this.graph.data[index], pointsOf(trace));
      this.#moved.delete(index);
      this.#nudged = true;
    }
    return true;
  }

  /** With every trace: given only some, Plotly restacks them and clears any pair of axes that has none. */
  async #update() {
    const data = this.#figure.data.map(pointsOf);
    data.forEach((points, index) => Object.assign(this.#drawn[index], points));
    this.#moved.clear();
    this.#nudged = false;
    await window.Plotly.animate(this.graph, { data }, AT_ONCE);
  }
}
