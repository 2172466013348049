// Buttons, sliders, switches and shortcuts. Python says what each does in its data attributes.

import { keepFocus } from "./focus.js";
import { isComposing, isTyped } from "./forms.js";

const SLIDING = ["range", "color"];

const editOf = (element, value) => ({ ...JSON.parse(element.dataset.edit), ...(value !== undefined && { value }) });

function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  return input.type === "range" ? input.valueAsNumber : input.value;
}

/** Of the stages in a document, the one last used takes the keys that no control has the focus for. */
let lastUsed = null;

export function watchControls(root, editor, signal) {
  if (!lastUsed?.isConnected) lastUsed = root;
  for (const type of ["pointerdown", "focusin"]) root.addEventListener(type, () => (lastUsed = root));
  keepFocus(root, signal);
  let sliding = null;
  const settle = (input) => {
    sliding = null;
    editor.commit(editOf(input, valueOf(input)));
  };

  root.addEventListener("input", ({ target }) => {
    if (!target.dataset.edit || !SLIDING.includes(target.type)) return;
    sliding = target;
    editor.preview(editOf(target, valueOf(target)));
  });
  root.addEventListener("change", ({ target }) => {
    if (target.dataset.edit && (sliding === target || !SLIDING.includes(target.type))) settle(target);
  });
  // A slider that ends where it began fires no change.
  const letGo = ({ target }) => {
    if (sliding?.type === "range") settle(sliding);
    if (target.type === "range" && root.contains(target)) editor.letGo(target);
  };
  window.addEventListener("pointerup", letGo, { signal });
  root.addEventListener("focusin", ({ target }) => {
    if (target.dataset.focus) editor.commit(JSON.parse(target.dataset.focus));
  });
  root.addEventListener("click", (event) => {
    const control = event.target.closest("button[data-edit], [data-command], a[data-visit]");
    if (!control) return;
    if (control.dataset.command) editor.run(control.dataset.command, control);
    else if (control.dataset.edit) editor.commit(editOf(control));
    else if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      editor.visit(control.dataset.visit, control.search.slice(1));
    }
  });

  const dismiss = (menu) => editor.commit(JSON.parse(menu.dataset.dismiss));
  const openMenu = () => root.querySelector("[data-dismiss]");
  const outside = ({ target }) => openMenu() && !openMenu().contains(target) && dismiss(openMenu());
  window.addEventListener("pointerdown", outside, { signal, capture: true });
  window.addEventListener(
    "keydown",
    (event) => {
      const ours = event.target === document.body ? lastUsed === root : root.contains(event.target);
      if (!ours || event.defaultPrevented || isComposing(event)) return;
      if (event.key === "Escape" && openMenu()) {
        openMenu().querySelector("button").focus();
        dismiss(openMenu());
      } else {
        pressShortcut(root.querySelector("[role=dialog]") ?? root, event);
      }
    },
    { signal },
  );
}

/** A control takes the keys in its aria-keyshortcuts, with Control standing for Command too. */
function pressShortcut(root, event) {
  const { target, key } = event;
  const takesArrows = key.startsWith("Arrow") && target.matches?.("input[type=range], select");
  if (isTyped(target) || target.matches?.("textarea, input[type=text]") || takesArrows || event.altKey) return;
  const name = key.length === 1 ? key.toUpperCase() : key;
  const chord = `${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
  const controls = [...root.querySelectorAll("[aria-keyshortcuts]")];
  const control = controls.find((candidate) => candidate.ariaKeyShortcuts.split(" ").includes(chord));
  if (!control) return;
  event.preventDefault();
  control.click();
}
