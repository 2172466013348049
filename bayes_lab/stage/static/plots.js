// The plots on a page: puts each in the place that the HTML leaves for it, and measures those places.

import { Plot } from "./plot.js";

const TEXT_PX = 15;
const SIZE_RANGE = [40, 8192];

export class Plots {
  #plots = new Map();

  constructor(element, editor, onResize) {
    Object.assign(this, { element, editor, resizes: new ResizeObserver(onResize) });
    this.resizes.observe(element);
  }

  get settled() {
    return [...this.#plots.values()].every((plot) => plot.settled);
  }

  apply(patches, live) {
    for (const [name, patch] of Object.entries(patches)) {
      if (!this.#plots.has(name)) this.#plots.set(name, new Plot(this.editor));
      this.#plots.get(name).apply(patch);
    }
    const hosts = this.#hosts();
    for (const [name, plot] of this.#plots) {
      const host = hosts.get(name);
      if (host === plot.host && plot.element.parentNode === host) continue;
      if (plot.host) this.resizes.unobserve(plot.host);
      plot.host = host;
      if (host) {
        host.replaceChildren(plot.element);
        this.resizes.observe(host);
      } else if (!live) {
        plot.destroy();
        this.#plots.delete(name);
      }
    }
  }

  draw(live) {
    for (const plot of this.#plots.values()) plot.draw(live);
  }

  /** What Python needs to lay plots out: the size of text and each plot's pixels. */
  measure() {
    const scale = Math.round((Number.parseFloat(getComputedStyle(this.element).fontSize) / TEXT_PX) * 20) / 20 || 1;
    const within = (length) => Math.min(Math.max(length, SIZE_RANGE[0]), SIZE_RANGE[1]);
    const sizes = [...this.#hosts()].map(([name, host]) => [name, [host.clientWidth, host.clientHeight].map(within)]);
    return { scale, sizes: Object.fromEntries(sizes) };
  }

  /** The parts that a drag's frames may leave as they are, since they lie below the window. */
  offscreen() {
    const parts = [...this.element.querySelectorAll("[data-skippable]")];
    return parts.filter((part) => part.getBoundingClientRect().top > innerHeight - TEXT_PX).map((part) => part.dataset.skippable);
  }

  /** Formulas that wrap anew in mid-drag would otherwise resize the plot under the pointer. */
  hold(held) {
    if (held === this.element.classList.contains("held")) return;
    const formulas = held && this.element.querySelector(".formulas");
    if (formulas) this.element.style.setProperty("--held", `${formulas.getBoundingClientRect().height}px`);
    this.element.classList.toggle("held", held);
  }

  close() {
    this.resizes.disconnect();
    for (const plot of this.#plots.values()) plot.destroy();
  }

  #hosts() {
    return new Map([...this.element.querySelectorAll("[data-plot]")].map((host) => [host.dataset.plot, host]));
  }
}
