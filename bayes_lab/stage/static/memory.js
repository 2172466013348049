// What a stage remembers of a page, so that leaving it or reloading loses neither the scene nor undo.

const DEPTH = 100;

/** The host's storage for this "tab" or this "device". Browsers may forbid either, or run out of it. */
export class Store {
  #unsaved = new Map();

  constructor(storage, area) {
    this.open = () => storage(area);
  }

  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(this.open().getItem(`bayes-lab:${key}`));
    } catch {
      return null;
    }
  }

  /** False if the value will last only as long as the stage does. */
  set(key, value) {
    try {
      this.open().setItem(`bayes-lab:${key}`, JSON.stringify(value));
      this.#unsaved.delete(key);
      return true;
    } catch {
      this.#unsaved.set(key, value);
      return false;
    }
  }
}

export class Memory {
  #run = null;

  constructor(store, key) {
    const { state = null, undo = [], redo = [] } = store.get(key) ?? {};
    Object.assign(this, { store, key, state, undo, redo });
  }

  /**
   * Keep a new state, and the edit that would take it back, on the stack `onto`. Any ordinary change empties
   * "redo", and those in one `run` are taken back together. False if the browser could not store it.
   */
  keep(state, undoing, { onto, run = null } = {}) {
    if (undoing && onto) this[onto].push(undoing);
    else if (undoing && !(run && run === this.#run)) {
      this.undo = [...this.undo.slice(1 - DEPTH), undoing];
      this.redo = [];
    }
    if (undoing) this.#run = run;
    this.state = state;
    return this.store.set(this.key, { state, undo: this.undo, redo: this.redo });
  }
}
