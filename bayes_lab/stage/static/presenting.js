// Giving presenter mode the whole screen.

const page = document.documentElement;

export function showPresenting(on) {
  if (!on && page.classList.contains("presenting") && document.fullscreenElement) document.exitFullscreen();
  page.classList.toggle("presenting", on);
}

/** Browsers grant the full screen only during a click or a key press, so it cannot wait for the frame. */
export function watchFullscreen(root) {
  root.addEventListener("click", ({ target }) => {
    // Where it is refused, presenter mode still fills the window.
    if (target.closest("[data-fullscreen]")) page.requestFullscreen?.().catch(() => {});
  });
}
