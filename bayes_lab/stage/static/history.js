// The address of a stage that has its document to itself: the address bar, the title, Back and Forward.

// Safari throws after 100 writes in 10 s, and older ones in 30 s. These allow at most 80 in 30 s.
const BURST = 20;
const GAP_MS = 500;

export class BrowserHistory {
  #waiting = [];
  #timer;
  /** When the writes so far will have been paid off, at one each GAP_MS. */
  #paidAt = 0;

  constructor(root, page) {
    this.root = root;
    this.opening = { page, query: location.search };
  }

  get settled() {
    return !this.#waiting.length;
  }

  watch(arrive, signal) {
    const moved = (event) => {
      // The document's own scripts would take it for a change of their page.
      event.stopImmediatePropagation();
      this.#waiting = [];
      arrive(event.state?.page ?? this.opening.page, location.search);
    };
    window.addEventListener("popstate", moved, { signal, capture: true });
  }

  /** With `onward`, as a new entry that Back returns from. */
  show({ page, path, query, title, language }, onward) {
    document.title = this.title = title;
    document.documentElement.lang = language;
    const entry = { page, url: new URL(`./${path}?${query}`, this.root).href };
    if (onward || !this.#waiting.length) this.#waiting.push({ ...entry, onward });
    else Object.assign(this.#waiting.at(-1), entry);
    this.#write();
  }

  /** At once, unless writes have been coming thick and fast. */
  #write() {
    clearTimeout(this.#timer);
    for (; this.#waiting.length; this.#waiting.shift()) {
      const [{ page, url, onward }] = this.#waiting;
      if (url === location.href && history.state?.page === page) continue;
      const now = performance.now();
      const wait = this.#paidAt - now - BURST * GAP_MS;
      if (wait > 0 || !written(onward ? "pushState" : "replaceState", { page }, url)) {
        this.#timer = setTimeout(() => this.#write(), wait > 0 ? wait : GAP_MS);
        return;
      }
      this.#paidAt = Math.max(this.#paidAt, now) + GAP_MS;
    }
  }
}

/** Through the prototype, so that a host can shut other scripts out of `history`. */
function written(method, state, url) {
  try {
    History.prototype[method].call(history, state, "", url);
    return true;
  } catch {
    return false;
  }
}
