// What the stage tells the user outside the page's own content: messages, progress and announcements.

const BRIEF_MS = 2500;

export class Notices {
  #timer = null;

  constructor(parent) {
    const add = (tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
    this.message = add("div", { className: "notice", role: "alert" });
    this.bar = add("progress", { hidden: true });
    this.announcer = add("div", { className: "unseen", ariaLive: "polite" });
    this.message.addEventListener("click", () => this.show(""));
  }

  /** Whether the message on show will go by itself. */
  get passing() {
    return this.#timer !== null;
  }

  /** `html` comes from Python, which has escaped any user's text in it. */
  show(html, { brief = false } = {}) {
    clearTimeout(this.#timer);
    this.#timer = brief ? setTimeout(() => this.show(""), BRIEF_MS) : null;
    this.message.innerHTML = html;
    this.message.classList.toggle("brief", brief);
  }

  /** With `share` null, a bar of unknown length. */
  progress(shown, share) {
    this.bar.hidden = !shown;
    if (share === null) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  announce(content) {
    const words = [...content.querySelectorAll("[data-announce]")].map((part) => part.innerText).join(". ");
    if (this.announcer.textContent !== words) this.announcer.textContent = words;
  }
}
