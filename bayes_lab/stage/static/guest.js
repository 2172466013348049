// A stage in a frame of someone else's page, whose storage, history, scrolling and keys it leaves alone.

export const isEmbedded = (host) => new URLSearchParams(host.address.opening.query).get("embed") === "1";

/** Frames of one origin share their storage with each other and with the full app, and history with the page. */
export function asGuest(host) {
  const kept = { tab: new Map(), device: new Map() };
  return {
    returnKeys: () => window.parent.focus(),
    ...host,
    address: { opening: host.address.opening, settled: true, watch() {}, show() {} },
    storage: (area) => ({ getItem: (key) => kept[area].get(key) ?? null, setItem: (key, text) => kept[area].set(key, text) }),
  };
}

export function behaveAsGuest(element, host) {
  const early = { capture: true, passive: true };
  // Only a pinch, or the wheel with Control, reaches a plot.
  element.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), early);
  // Plotly's 3-D plots cancel every touch. This way a finger turns them sideways, and scrolls up and down.
  const spare = (event) => {
    if (!event.target.matches("canvas")) return;
    event.preventDefault = () => {};
    if (!event.cancelable) event.stopPropagation();
  };
  for (const type of ["touchstart", "touchmove"]) element.addEventListener(type, spare, early);

  // After a drag or a click, a clicker must still turn the slides. Whoever came by Tab keeps the focus.
  const letGo = () => {
    const { activeElement } = document;
    if (!document.hasFocus() || activeElement.matches("input[type=text], textarea, select")) return;
    activeElement.blur();
    host.returnKeys();
  };
  element.addEventListener("pointerup", () => setTimeout(letGo));
}
