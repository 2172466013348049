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
/** A shortcut points at nothing, so each of several quick presses counts. */
let pressing = false;

export function watchControls(root, editor, signal) {
  if (!lastUsed?.isConnected) lastUsed = root;
  for (const type of ["pointerdown", "focusin"]) root.addEventListener(type, () => (lastUsed = root));
  keepFocus(root, signal);
  let sliding = null;
  let byKeys = false;
  let firstClick = {};
  const settle = (input) => {
    sliding = null;
    editor.act(editOf(input, valueOf(input)), { run: byKeys && input.type !== "checkbox" ? input : null });
    if (!byKeys) editor.letGo(input);
  };
  for (const type of ["keydown", "pointerdown"]) root.addEventListener(type, () => (byKeys = type === "keydown"));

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
    if (target.dataset.focus) editor.act(JSON.parse(target.dataset.focus), { quiet: true, flush: false });
  });
  root.addEventListener("click", (event) => {
    const control = event.target.closest("button[data-edit], [data-command], a[data-visit]");
    const clicked = { edit: control?.dataset.edit, seen: editor.seen };
    if (event.detail === 1) firstClick = clicked;
    // The second half of a double click was aimed at what the first half saw.
    const { edit, seen } = event.detail === 2 ? firstClick : clicked;
    if (edit !== clicked.edit || (event.detail > 1 && control?.hasAttribute("data-once"))) return event.preventDefault();
    if (!control) return;
    if (control.dataset.command) editor.run(control.dataset.command, control);
    else if (edit) editor.act(editOf(control), { seen: pressing ? null : seen, quiet: event.detail === 2 });
    else if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      editor.visit(control.dataset.visit, control.search.slice(1));
    }
  });

  const dismiss = (menu) => editor.act(JSON.parse(menu.dataset.dismiss));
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
      } else if (event.key !== "Escape" || !editor.forms.dropRefused()) {
        pressShortcut(root.querySelector("[role=dialog]") ?? root, event, editor);
      }
    },
    { signal },
  );
}

/** A control takes the keys in its aria-keyshortcuts, with Control standing for Command too. */
function pressShortcut(root, event, editor) {
  const { target, key } = event;
  const name = key.length === 1 ? key.toUpperCase() : key;
  const chord = `${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
  const takesArrows = key.startsWith("Arrow") && target.matches("input[type=range], select");
  // A field has no use for a clicker's keys, nor for undo and Esc once its text has been taken.
  const taken = isTyped(target) && !editor.forms.isUnsent(target);
  const spared = key.startsWith("Page") || (taken && (key === "Escape" || chord.startsWith("Control+")));
  if ((target.matches("textarea, input[type=text]") && !spared) || takesArrows || event.altKey) return;
  const controls = [...root.querySelectorAll("[aria-keyshortcuts]")];
  const control = controls.find((candidate) => candidate.ariaKeyShortcuts.split(" ").includes(chord));
  if (control) {
    event.preventDefault();
    pressing = true;
    control.click();
    pressing = false;
  }
  if (isTyped(target) && (control || key.startsWith("Page"))) editor.letGo(target);
}
