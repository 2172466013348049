// Keeps the keyboard's place when a frame removes or disables the focused control, or opens a dialog.

const LANDINGS = "button:enabled, [tabindex='0']";

const usable = (element) => element.isConnected && !element.disabled;
const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);

/** The nearest place to a control that has gone, among those that held it. */
function landing(root, trail) {
  for (const element of trail.filter(usable)) {
    if (element === trail[0]) return element;
    // Presenter mode and the button that starts it hand the focus to each other.
    if (element === root) return root.querySelector("[data-landing]");
    const near = element.matches("[tabindex]") ? element : element.querySelector(LANDINGS);
    if (near) return near;
  }
  return null;
}

export function keepFocus(root, signal) {
  let trail = [];
  let beforeDialog = [];
  const openDialog = () => root.querySelector("[role=dialog]");

  root.addEventListener("focusin", ({ target }) => {
    trail = lineage(target);
  });
  root.addEventListener("keydown", (event) => {
    // Its one button is all there is to reach.
    if (event.key === "Tab" && openDialog()) event.preventDefault();
  });
  // Whoever clicks on bare ground has let go of the focus.
  window.addEventListener("pointerdown", ({ target }) => trail[0]?.contains(target) || openDialog() || (trail = []), { signal });

  new MutationObserver(() => {
    const dialog = openDialog();
    if (dialog) {
      if (dialog.contains(document.activeElement)) return;
      beforeDialog = trail;
      dialog.querySelector("button").focus();
    } else if (trail.length && !usable(trail[0]) && [document.body, trail[0]].includes(document.activeElement)) {
      const lost = trail[0].closest("[role=dialog]") ? beforeDialog : trail;
      trail = [];
      // A frame must not take the focus back from the page around it.
      if (window.parent === window || document.hasFocus()) landing(root, lost)?.focus({ preventScroll: true });
    }
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
