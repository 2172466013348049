// How a stage fills its screen: light or dark, and the whole of it while presenting.

const systemDark = matchMedia("(prefers-color-scheme: dark)");

export class Display {
  constructor(element, device, onChange, signal) {
    Object.assign(this, { element, device, onChange });
    systemDark.addEventListener("change", () => this.#showTheme(), { signal });
    // Browsers grant the full screen only during a click or a key press, so it cannot wait for the frame.
    element.addEventListener("click", ({ target }) => {
      // Where it is refused, presenter mode still fills the window.
      if (target.closest("[data-fullscreen]")) document.documentElement.requestFullscreen?.().catch(() => {});
    });
    this.#showTheme();
  }

  /** Switching to what the system has goes back to following the system. */
  switchTheme() {
    this.device.set("dark", this.dark === systemDark.matches ? !this.dark : null);
    this.#showTheme();
  }

  showPresenting(on) {
    if (!on && this.element.classList.contains("presenting") && document.fullscreenElement) document.exitFullscreen();
    this.element.classList.toggle("presenting", on);
  }

  #showTheme() {
    this.dark = this.device.get("dark") ?? systemDark.matches;
    this.element.classList.toggle("dark", this.dark);
    this.onChange();
  }
}
