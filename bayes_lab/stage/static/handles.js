// The points on a plot that can be dragged, by mouse, touch or arrow keys.

import { clamp, distance, inside, pointerIn, toData, toPixel } from "./pixels.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_PX = 4;
const LONG_STEP_PX = 24;

class Handle {
  #holds = 0;
  #edit = null;
  #target = null;

  constructor(name, editor) {
    this.editor = editor;
    this.element = document.createElement("button");
    this.element.type = "button";
    this.element.dataset.handle = name;
  }

  describe(axes, spec) {
    const { element } = this;
    if (this.spec?.shape !== spec.shape || this.spec.moves !== spec.moves) {
      element.className = `handle ${spec.shape} moves-${spec.moves}`;
    }
    if (this.spec?.label !== spec.label) element.title = element.ariaLabel = spec.label;
    if (this.spec?.colour !== spec.colour) element.style.color = spec.colour;
    Object.assign(this, { axes, spec });
    this.#settle();
  }

  /** Where a move starts from: ahead of the frames while they are still catching up. */
  get position() {
    return this.#holds ? this.#target : this.pixel;
  }

  moveTo(wanted) {
    const [x, y] = clamp(this.axes, wanted);
    const { moves } = this.spec;
    this.#target = [moves === "y" ? this.pixel[0] : x, moves === "x" ? this.pixel[1] : y];
    if (!this.#edit) this.#holds += 1;
    if (moves) this.#show(this.#target);
    this.#edit = { ...this.spec.edit, value: toData(this.axes, this.#target) };
    this.editor.preview(this.#edit);
  }

  /** The presses of a `run` of arrow keys are undone together. */
  async release(run = null) {
    if (!this.#edit) return;
    const edit = this.#edit;
    this.#edit = null;
    // Held until its own commit is answered, or an older frame would pull it back.
    await this.editor.act(edit, { run });
    this.#holds -= 1;
    this.#settle();
  }

  #settle() {
    const pixel = toPixel(this.axes, this.spec.at);
    if (this.#holds && this.spec.moves) {
      // A handle that slides along one axis still rides its curve along the other.
      const { moves } = this.spec;
      this.#show([moves === "y" ? pixel[0] : this.pixel[0], moves === "x" ? pixel[1] : this.pixel[1]]);
      return;
    }
    const hidden = !this.#holds && !inside(this.axes, pixel);
    if (this.element.hidden !== hidden) this.element.hidden = hidden;
    this.#show(pixel);
  }

  #show(pixel) {
    if (this.pixel && !distance(pixel, this.pixel)) return;
    this.pixel = pixel;
    this.element.style.transform = `translate(${pixel[0]}px, ${pixel[1]}px)`;
  }
}

export class Handles {
  #byName = new Map();
  #dragging = false;

  constructor(plot, editor) {
    this.plot = plot;
    this.editor = editor;
    const handleOf = (event) => this.#byName.get(event.target.dataset.handle);
    plot.element.addEventListener("pointerdown", (event) => handleOf(event) && this.#press(event));
    plot.element.addEventListener("keydown", (event) => handleOf(event) && this.#nudge(handleOf(event), event));
    plot.element.addEventListener("keyup", (event) => event.key in ARROWS && handleOf(event)?.release(event.target));
    plot.element.addEventListener("focusout", (event) => this.#dragging || handleOf(event)?.release());
  }

  place() {
    const gone = new Set(this.#byName.keys());
    for (const axes of this.plot.axes) {
      for (const spec of axes.handles) {
        if (!gone.delete(spec.name)) {
          this.#byName.set(spec.name, new Handle(spec.name, this.editor));
          this.plot.element.append(this.#byName.get(spec.name).element);
        }
        this.#byName.get(spec.name).describe(axes, spec);
      }
    }
    for (const name of gone) {
      this.#byName.get(name).element.remove();
      this.#byName.delete(name);
    }
  }

  #press(press) {
    if (press.button !== 0 || this.#dragging) return;
    press.preventDefault();
    const start = pointerIn(this.plot.element, press);
    // Targets are larger than they look and may overlap, so the nearest one wins.
    const handle = [...this.#byName.values()]
      .filter(({ element }) => !element.hidden)
      .reduce((best, other) => (distance(other.pixel, start) < distance(best.pixel, start) ? other : best));
    const grip = handle.pixel;
    handle.element.focus({ preventScroll: true, focusVisible: false });
    handle.element.dataset.grabbed = "";
    // So that the drag goes on beyond the edge of a frame.
    handle.element.setPointerCapture(press.pointerId);
    this.#dragging = true;

    const drag = new AbortController();
    const listen = (type, action) =>
      window.addEventListener(type, (event) => event.pointerId === press.pointerId && action(event), drag);
    const finish = () => {
      drag.abort();
      this.#dragging = false;
      delete handle.element.dataset.grabbed;
      handle.release();
      this.editor.letGo(handle.element);
    };
    listen("pointermove", (event) => {
      // The page around a frame may have taken the release.
      if (!event.buttons) finish();
      else handle.moveTo([grip[0] + event.clientX - press.clientX, grip[1] + event.clientY - press.clientY]);
    });
    listen("pointerup", finish);
    listen("pointercancel", finish);
  }

  #nudge(handle, event) {
    if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const step = event.shiftKey ? LONG_STEP_PX : STEP_PX;
    handle.moveTo(handle.position.map((value, k) => value + step * ARROWS[event.key][k]));
  }
}
