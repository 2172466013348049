// The page's HTML. Python sends the whole of it, or just the pieces between "<" signs that changed.

import { morph, syncInputs, updateAttributes } from "./morph.js";

const template = document.createElement("template");

function parsed(html) {
  template.innerHTML = html;
  return template.content;
}

const nameOf = (piece) => /^\/?[\w-]*/.exec(piece)[0];
const isEmptyTag = (piece) => /^(input|br|hr|img)\b|^[^>]*\/>/.test(piece);

let contents = 0;

export class Content {
  /** Keeps ids apart when stages share a document. */
  #prefix = contents++ ? `stage${contents}-` : "";
  #pieces = [];
  /** For each piece, the element that it opens or closes. Found when a drag first needs it. */
  #elements = null;

  /** `inUse(input)` says whether the user is still working a control, whose value is then left alone. */
  constructor(root, inUse) {
    Object.assign(this, { root, inUse });
  }

  show(patch, live) {
    const whole = typeof patch === "string";
    const changes = whole ? [] : Object.entries(patch).map(([index, piece]) => [index, this.#own(piece)]);
    // Parsing the whole page would take a fifth of a frame's time.
    const done = !whole && (live ? changes.every(([index, piece]) => this.#write(index, piece)) : !changes.length);
    this.#pieces = whole ? this.#own(patch).split("<") : Object.assign(this.#pieces, Object.fromEntries(changes));
    if (!done) {
      morph(this.root, parsed(this.#pieces.join("<")), this.inUse);
      this.#elements = null;
    }
    if (!live) syncInputs(this.root, this.inUse);
  }

  #own(html) {
    const renamed = (_, name, ids) => ` ${name}="${ids.replace(/\S+/g, `${this.#prefix}$&`)}"`;
    return this.#prefix ? html.replace(/ (id|form|aria-labelledby)="([^"]*)"/g, renamed) : html;
  }

  /** Change one tag's attributes and the text after it in place. False if more than that differs. */
  #write(index, piece) {
    const old = this.#pieces[index];
    const element = (this.#elements ??= this.#match())[index];
    if (!element || nameOf(old) !== nameOf(piece)) return false;
    const [oldTag, tag] = [old, piece].map((each) => each.slice(0, each.indexOf(">") + 1));
    const text = piece.slice(tag.length);
    if (text !== old.slice(oldTag.length)) {
      const node = piece.startsWith("/") || isEmptyTag(piece) ? element.nextSibling : element.firstChild;
      if (!text || node?.nodeType !== Node.TEXT_NODE) return false;
      node.data = text.includes("&") ? parsed(text).textContent : text;
    }
    if (tag === oldTag) return true;
    if (tag.includes("data-own") !== oldTag.includes("data-own")) return false;
    updateAttributes(element, parsed(`<${tag}`).firstChild, this.inUse);
    return true;
  }

  /** Empty if the parser has added or dropped elements. */
  #match() {
    const own = (element) => (element.parentNode.hasAttribute("data-own") ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
    const walker = document.createTreeWalker(this.root, NodeFilter.SHOW_ELEMENT, own);
    const open = [];
    const elements = [null];
    for (const piece of this.#pieces.slice(1)) {
      const element = piece.startsWith("/") ? open.pop() : walker.nextNode();
      if (element?.localName !== nameOf(piece).replace("/", "")) return [];
      if (!piece.startsWith("/") && !isEmptyTag(piece)) open.push(element);
      elements.push(element);
    }
    return elements;
  }
}
