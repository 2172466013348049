// Plays an animation: previews one edit with each of the values that Python listed, there and back.

import { handlers } from "./jobs.js";

const CROSSING_MS = 4500;
const MODIFIERS = ["Tab", "Shift", "Control", "Alt", "Meta"];

const stoppers = new WeakMap();

function Play(stage, { edit, values, now, pressed }) {
  if (stage.signal.aborted) return;
  stoppers.get(stage)?.();
  const { state } = stage.memory;
  stage.pressed = { ...state, scene: pressed, ui: { ...state.ui, playing: true } };
  const playing = new AbortController();
  const { signal } = playing;
  const last = values.length - 1;
  // A cosine starts where the value is now, and slows before each turn.
  const phase = Math.acos(1 - (2 * now) / last);
  const began = performance.now();
  let place = now;

  const frame = () => {
    if (signal.aborted) return;
    const next = Math.round((last * (1 - Math.cos(phase + (Math.PI * (performance.now() - began)) / CROSSING_MS))) / 2);
    if (next !== place) stage.preview({ ...edit, value: values[(place = next)] });
    requestAnimationFrame(frame);
  };
  const stop = () => {
    if (signal.aborted) return;
    playing.abort();
    stage.pressed = null;
    const focused = document.activeElement.dataset.command === "pause";
    stage.element.classList.remove("playing");
    if (focused) focus(stage, ".play .menu > button");
    stage.act({ ...edit, value: values[place] });
  };

  stoppers.set(stage, stop);
  stage.signal.addEventListener("abort", stop, { signal });
  // Whatever the user does next starts from the picture on screen.
  const interrupt = ({ target, key }) => {
    const pausing = target.closest?.("[data-command=pause]") && [undefined, " ", "Enter"].includes(key);
    if (!pausing && !MODIFIERS.includes(key)) stop();
  };
  for (const type of ["pointerdown", "keydown", "wheel"]) window.addEventListener(type, interrupt, { signal, capture: true });
  stage.element.classList.add("playing");
  stage.content.querySelector("[data-command=pause]")?.focus();
  frame();
}

function focus(stage, selector) {
  const button = stage.content.querySelector(selector);
  button.focus();
  stage.letGo(button);
}

Object.assign(handlers, { Play });

export const commands = { pause: (stage) => stoppers.get(stage)?.() };
