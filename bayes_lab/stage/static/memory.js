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

const snapshot = ({ scene, step, answer }) => ({ scene, step, answer });

export class Memory {
  constructor(store, page) {
    const { state = null, undo = [], redo = [] } = store.get(page) ?? {};
    Object.assign(this, { store, page, state, undo, redo });
  }

  /** Keep a new state. The old one goes onto the stack `onto`; any ordinary change empties "redo". */
  keep(state, onto) {
    const before = this.state && snapshot(this.state);
    if (onto) this[onto].push(before);
    else if (before && JSON.stringify(before) !== JSON.stringify(snapshot(state))) {
      this.undo = [...this.undo.slice(1 - DEPTH), before];
      this.redo = [];
    }
    this.state = state;
    this.store.set(this.page, { state, undo: this.undo, redo: this.redo });
  }
}
