// Dragging the background, pinching and the wheel all move the scene's window.

import { distance, inside, pointerIn, toData } from "./pixels.js";

const WHEEL_PAUSE_MS = 250;
// A page that is being scrolled keeps scrolling when the plot passes under the pointer.
const SCROLL_GRACE_MS = 500;
const SLACK_PX = 3;

let scrolledAt = -Infinity;
window.addEventListener("scroll", ({ timeStamp }) => (scrolledAt = timeStamp), { capture: true, passive: true });

/** Each limit v of the window at the gesture's start becomes scale * v + shift. */
class Move {
  scale = 1;
  shift = [0, 0];

  constructor(axes) {
    this.axes = axes;
  }

  /** Carry what is under the pixel `from` to the pixel `to`, widening the view by `factor`. */
  carry(from, to, factor = 1) {
    const [before, after] = [toData(this.axes, from), toData(this.axes, to)];
    const scale = Math.min(Math.max(this.scale * factor, 1e-3), 1e3);
    this.shift = this.shift.map((shift, k) => shift + this.scale * before[k] - scale * after[k]);
    this.scale = scale;
    this.edit = { op: "MoveWindow", value: [scale, ...this.shift] };
  }
}

const middle = (points) => [0, 1].map((k) => points.reduce((sum, point) => sum + point[k], 0) / points.length);

export function watchPanning(plot, editor) {
  const { element } = plot;
  const pointers = new Map();
  let move = null;
  let wheelTimer;

  const begin = (pixel) => {
    const axes = plot.axes.find((candidate) => candidate.pans && inside(candidate, pixel));
    move ??= axes && new Move(axes);
    clearTimeout(wheelTimer);
    return move;
  };
  const finish = () => {
    if (move?.edit) editor.act(move.edit);
    move = null;
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.target.dataset.handle) return;
    if (!begin(pointerIn(element, event))) return;
    pointers.set(event.pointerId, pointerIn(element, event));
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    // One finger scrolls the page; two move the window.
    if (!pointers.has(event.pointerId) || !move) return;
    const pixel = pointerIn(element, event);
    if (!move.edit && distance(pixel, pointers.get(event.pointerId)) < SLACK_PX) return;
    const before = [...pointers.values()];
    pointers.set(event.pointerId, pixel);
    const after = [...pointers.values()];
    if (event.pointerType === "touch" && after.length < 2) return;
    const factor = after.length > 1 ? distance(before[0], before[1]) / (distance(after[0], after[1]) || 1) : 1;
    move.carry(middle(before), middle(after), factor);
    editor.preview(move.edit);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, (event) => pointers.delete(event.pointerId) && !pointers.size && finish());
  }
  element.addEventListener("touchmove", (event) => pointers.size > 1 && event.preventDefault(), { passive: false });
  element.addEventListener(
    "wheel",
    (event) => {
      if (event.timeStamp - scrolledAt < SCROLL_GRACE_MS || event.buttons) return;
      const pixel = pointerIn(element, event);
      if (!begin(pixel)) return;
      event.preventDefault();
      // A pinch on a trackpad arrives as small wheel steps with the control key.
      const steps = Math.min(Math.max(event.deltaY * (event.ctrlKey ? 6 : 1), -120), 120);
      move.carry(pixel, pixel, Math.exp(steps / 900));
      editor.preview(move.edit);
      wheelTimer = setTimeout(finish, WHEEL_PAUSE_MS);
    },
    { passive: false },
  );
}
