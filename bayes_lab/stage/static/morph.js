// Brings the page up to date with new HTML, touching only what differs, so that focus, scrolling and
// half-typed text survive. The inside of an element with data-own belongs to the browser.

const signature = (node) =>
  node.nodeType === Node.ELEMENT_NODE
    ? `${node.nodeName} ${node.classList[0]} ${node.id} ${node.getAttribute("name")} ${node.dataset?.key}`
    : node.nodeName;

/** `inUse(input)` says whether the user is still working a control, whose value is then left alone. */
export function morph(parent, wanted, inUse) {
  let cursor = parent.firstChild;
  for (const fresh of Array.from(wanted.childNodes)) {
    if (cursor?.isEqualNode(fresh)) {
      cursor = cursor.nextSibling;
      continue;
    }
    const kind = signature(fresh);
    let match = cursor;
    // Text is cheap to insert, and looking ahead for it could sweep away a focused element.
    while (match && signature(match) !== kind) match = fresh.nodeType === Node.TEXT_NODE ? null : match.nextSibling;
    if (!match) {
      parent.insertBefore(fresh, cursor);
      continue;
    }
    removeFrom(cursor, match);
    cursor = match.nextSibling;
    update(match, fresh, inUse);
  }
  removeFrom(cursor, null);
}

/** Make controls show the values that Python last gave them. */
export function syncInputs(root, inUse) {
  for (const input of root.querySelectorAll("input, select, textarea")) syncInput(input, inUse);
}

function syncInput(input, inUse) {
  if (inUse(input) || input.type === "file") return;
  if (input.type === "checkbox" || input.type === "radio") input.checked = input.defaultChecked;
  else if (input.options) for (const option of input.options) option.selected = option.defaultSelected;
  else if (input.value !== input.defaultValue) keepingSelection(input, () => (input.value = input.defaultValue));
}

/** Tab selects a field's text so that typing replaces it, which must hold if a late frame changes the text. */
export function keepingSelection(node, change) {
  const selected = node === document.activeElement && node.selectionStart === 0 && node.selectionEnd === node.value.length;
  change();
  if (selected) node.select();
}

function removeFrom(first, end) {
  for (let node = first; node !== end; ) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

function update(node, fresh, inUse) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  updateAttributes(node, fresh, inUse);
  if (!node.hasAttribute("data-own")) morph(node, fresh, inUse);
}

export function updateAttributes(node, fresh, inUse) {
  // aria-invalid is the browser's own mark on a refused entry.
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "aria-invalid") node.removeAttribute(name);
  keepingSelection(node, () => {
    for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  });
  if (node.nodeName === "INPUT") syncInput(node, inUse);
}
