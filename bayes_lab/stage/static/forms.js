// Typed fields. Those of one form are sent together, on Enter or when the focus leaves the form.

export const isTyped = (element) => Boolean(element.form?.dataset.edit) && ["text", "textarea"].includes(element.type);

/** Whether a key went to an input method. Safari ends the composition first, which leaves only the code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export class Forms {
  #touched = new Set();
  #sent = new WeakMap();

  constructor(root, editor) {
    this.root = root;
    this.editor = editor;
    root.addEventListener("input", ({ target }) => {
      if (isTyped(target)) this.#touched.add(target);
      // A field with a draft edit keeps half-typed text through a reload.
      const { draft } = target.dataset;
      if (draft) editor.commit({ ...JSON.parse(draft), value: { [target.name]: target.value } }, { quiet: true });
    });
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(event.target, true);
    });
    root.addEventListener("focusout", ({ target, relatedTarget }) => {
      // Switching to another window, to read off the next number, is not leaving the form.
      const left = isTyped(target) && relatedTarget?.form !== target.form && document.hasFocus();
      if (left && !("explicit" in target.form.dataset)) this.#submit(target.form, false);
    });
    root.addEventListener("keydown", (event) => {
      if (!isTyped(event.target) || isComposing(event)) return;
      if (event.key === "Enter" && event.target.type === "text") {
        event.preventDefault();
        this.#submit(event.target.form, true);
      } else if (event.key === "Escape" && this.#touched.has(event.target)) {
        event.preventDefault();
        this.#revert(event.target.form);
      }
    });
  }

  isTouched(input) {
    return this.#touched.has(input);
  }

  /** What was typed on one step must not show in the like-named fields of the next. */
  forget() {
    for (const field of this.#touched) if (field.form) this.#revert(field.form);
    this.#touched.clear();
  }

  /** The scene has moved on, so refused entries elsewhere no longer apply. */
  revertOthers() {
    for (const field of this.#touched) {
      if (!field.isConnected) this.#touched.delete(field);
      else if (field.ariaInvalid && field.form !== document.activeElement?.form) this.#revert(field.form);
    }
  }

  async #submit(form, insist) {
    const whole = "explicit" in form.dataset;
    const fields = [...form.elements].filter((field) => isTyped(field) && (whole || this.#touched.has(field)));
    const value = Object.fromEntries(fields.map((field) => [field.name, field.value]));
    const typed = JSON.stringify(value);
    if ((!fields.length && !whole) || (!insist && this.#sent.get(form) === typed)) return;
    this.#sent.set(form, typed);
    const { refusal } = await this.editor.commit({ ...JSON.parse(form.dataset.edit), value }, { quiet: true });
    this.#explain(form, refusal, fields);
    if (refusal) return;
    this.#sent.delete(form);
    for (const field of fields) if (field.value === value[field.name]) this.#restore(field);
  }

  #revert(form) {
    this.#sent.delete(form);
    this.#explain(form, null, []);
    for (const field of form.elements) if (isTyped(field)) this.#restore(field);
  }

  #restore(field) {
    this.#touched.delete(field);
    field.value = field.defaultValue;
  }

  #explain(form, refusal, blamed) {
    for (const field of form.elements) field.ariaInvalid = refusal && blamed.includes(field) ? "true" : null;
    const place = form.querySelector("[data-refusal]");
    if (place) place.innerHTML = refusal ?? "";
    else if (refusal) this.editor.notify(refusal);
  }
}
