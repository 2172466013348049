// What this tab remembers of a page, so that leaving it or reloading loses neither the scene nor undo.

const DEPTH = 100;

/** Browsers may forbid storage or run out of it. The URL still holds the scene then. */
export function stored(area, key, value) {
  try {
    if (value === undefined) return JSON.parse(window[area].getItem(`bayes-lab:${key}`));
    window[area].setItem(`bayes-lab:${key}`, JSON.stringify(value));
    return value;
  } catch {
    return null;
  }
}

const snapshot = ({ scene, step, answer }) => ({ scene, step, answer });

export class Memory {
  constructor(page) {
    this.page = page;
    const { state = null, undo = [], redo = [] } = stored("sessionStorage", page) ?? {};
    Object.assign(this, { state, undo, redo });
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
    stored("sessionStorage", this.page, { state, undo: this.undo, redo: this.redo });
  }
}
