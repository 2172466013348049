// Typed fields. Those of one form are sent together: on Enter, on leaving its panel, or before anything else
// that the user does. What is refused stays on screen with its cause until it is mended or taken back.

import { keepingSelection } from "./morph.js";

export const isTyped = (element) => Boolean(element.form?.dataset.edit) && ["text", "textarea"].includes(element.type);

/** Whether a key went to an input method. Safari ends the composition first, which leaves only the code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

const typedIn = (form) => [...form.elements].filter(isTyped);
const defaultsOf = (form) => JSON.stringify(typedIn(form).map((field) => field.defaultValue));

export class Forms {
  /** The fields that hold the user's text and not Python's, each with what was last sent from it. */
  #touched = new Map();
  /** By form: the cause, its language, and the values that the entry was meant to replace. */
  #refused = new Map();

  constructor(root, stage) {
    this.stage = stage;
    // The browser keeps one undo list for all fields, and would bring back old text in any of them.
    root.addEventListener("beforeinput", (event) => {
      if (event.inputType.startsWith("history") && isTyped(event.target) && !this.isUnsent(event.target)) event.preventDefault();
    });
    root.addEventListener("input", async ({ target, inputType }) => {
      if (!isTyped(target)) return;
      if (inputType === "historyUndo" && target.value === target.defaultValue) this.#touched.delete(target);
      else this.#touched.set(target, null);
      // A field with a draft edit keeps half-typed text through a reload.
      const { draft } = target.dataset;
      if (!draft) return;
      const { code, refusal } = await stage.act({ ...JSON.parse(draft), value: { [target.name]: target.value } }, { quiet: true, flush: false });
      if (code === "stale") stage.warn("not_taken", refusal);
    });
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(event.target);
    });
    root.addEventListener("focusout", ({ target, relatedTarget }) => {
      // Switching to another window, to read off the next number, is not leaving the form.
      if (!document.hasFocus()) return;
      // Nor is passing over the sliders and buttons that lie between its fields.
      const staying = (form) => (relatedTarget && isTyped(relatedTarget) ? relatedTarget.form === form : form.closest(".panel")?.contains(relatedTarget));
      if (target.isConnected) this.flush((form) => !staying(form));
    });
    root.addEventListener("keydown", (event) => {
      const { target, key } = event;
      if (!isTyped(target) || isComposing(event)) return;
      if (key === "Enter" && target.type === "text") {
        event.preventDefault();
        this.#submit(target.form);
        if (!target.dataset.draft) stage.letGo(target);
      } else if (key === "Escape" && typedIn(target.form).some((field) => this.#touched.has(field))) {
        event.preventDefault();
        this.#revert(target.form);
      }
    });
  }

  isTouched(field) {
    return this.#touched.has(field);
  }

  /** Whether it holds text that has not been taken: still being typed, or refused. */
  isUnsent(field) {
    return this.#touched.get(field) === null || (this.#touched.has(field) && this.#refused.has(field.form));
  }

  /** Send what has been typed, except in forms that wait for their own button. */
  flush(wanted = () => true, seen = undefined) {
    const forms = new Set([...this.#touched].filter(([field, sent]) => sent === null && field.isConnected).map(([field]) => field.form));
    for (const form of forms) if (form && !("explicit" in form.dataset) && wanted(form)) this.#submit(form, seen);
  }

  /** Take back every refused entry. False if there was none. */
  dropRefused() {
    const forms = [...this.#refused.keys()];
    for (const form of forms) this.#revert(form);
    return forms.length > 0;
  }

  /** After each frame. Returns the cause for a refused entry that can no longer be seen, if there is one. */
  review(movedOn) {
    let unseen;
    for (const [form, { cause, defaults, language }] of this.#refused) {
      const gone = movedOn || !form.isConnected;
      if (gone) unseen = cause;
      if (gone || defaultsOf(form) !== defaults) this.#revert(form);
      else if (language !== this.stage.element.lang) this.#submit(form);
    }
    // What was typed on one step must not show in the like-named fields of the next.
    for (const field of this.#touched.keys()) if (movedOn || !field.isConnected) this.#restore(field);
    return unseen;
  }

  async #submit(form, seen) {
    const whole = "explicit" in form.dataset;
    const fields = typedIn(form).filter((field) => whole || this.#touched.has(field));
    if (!fields.length && !whole) return;
    const value = Object.fromEntries(fields.map((field) => [field.name, field.value]));
    for (const field of fields) this.#touched.set(field, field.value);
    this.#refused.delete(form);
    const { refusal } = await this.stage.act({ ...JSON.parse(form.dataset.edit), value }, { quiet: true, flush: false, seen });
    this.#explain(form, refusal, fields);
    if (refusal && !(form.isConnected && fields.every((field) => this.#touched.has(field)))) this.stage.warn("not_taken", refusal);
    if (!refusal) for (const field of fields) if (this.#touched.get(field) === value[field.name]) this.#restore(field);
  }

  #revert(form) {
    this.#explain(form, null, []);
    for (const field of typedIn(form)) this.#restore(field);
  }

  #restore(field) {
    this.#touched.delete(field);
    keepingSelection(field, () => field.value === field.defaultValue || (field.value = field.defaultValue));
  }

  #explain(form, cause, blamed) {
    if (cause) this.#refused.set(form, { cause, defaults: defaultsOf(form), language: this.stage.element.lang });
    else this.#refused.delete(form);
    for (const field of form.elements) field.ariaInvalid = cause && blamed.includes(field) ? "true" : null;
    form.querySelector("[data-refusal]").innerHTML = cause ?? "";
  }
}
