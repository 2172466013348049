// Keeps the address bar up to date, no faster than browsers allow.

// Safari throws after 100 writes in 10 s, and older ones in 30 s. These allow at most 80 in 30 s.
const BURST = 20;
const GAP_MS = 500;

/** When the writes so far will have been paid off, at one each GAP_MS. The limit outlasts a page's stage. */
let paidAt = 0;

export class Address {
  #pathname = location.pathname;
  #timer;
  /** False while a write waits for its turn. */
  settled = true;

  /** False once the user has moved on to another page, whose address a late write must not replace. */
  get ours() {
    return location.pathname === this.#pathname;
  }

  /** At once, unless writes have been coming thick and fast. Then only the newest is kept, for its turn. */
  show(url) {
    this.close();
    this.settled = true;
    if (!this.ours || url.href === location.href) return;
    const now = performance.now();
    const wait = paidAt - now - BURST * GAP_MS;
    if (wait > 0) {
      this.settled = false;
      this.#timer = setTimeout(() => this.show(url), wait);
      return;
    }
    paidAt = Math.max(paidAt, now) + GAP_MS;
    try {
      history.replaceState(history.state, "", url);
      this.#pathname = location.pathname;
    } catch {
      // Other scripts draw on the same allowance.
      this.#timer = setTimeout(() => this.show(url), GAP_MS);
    }
  }

  close() {
    clearTimeout(this.#timer);
  }
}
