// The stage: shows the frames that Python draws, and sends it the user's edits. It knows no statistics.

import { Channel } from "./channel.js";
import { commands } from "./commands.js";
import { Content } from "./content.js";
import { watchControls } from "./controls.js";
import { Display } from "./display.js";
import { Forms } from "./forms.js";
import { watchJobs } from "./jobs.js";
import { Memory, Store } from "./memory.js";
import { Notices } from "./notices.js";
import { Plots } from "./plots.js";

const styled = new Promise((resolve) => {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  link.href = new URL("styles/stage.css", import.meta.url);
  link.addEventListener("load", resolve);
  document.head.append(link);
});

const child = (parent, properties) => parent.appendChild(Object.assign(document.createElement("div"), properties));

export class Stage {
  #life = new AbortController();
  #visit = new AbortController();
  #asked = "";
  #refreshing = false;
  #journeys = new Map();
  #deck;
  #offscreen;
  jobs = 0;
  /** While an animation plays, the state that its frames start from. */
  pressed = null;

  /** docs/architecture.md says what `host` must have: root, address, connect, runJob and storage. */
  constructor(parent, host) {
    const { signal } = this.#life;
    this.host = host;
    this.page = host.address.opening.page;
    [this.tab, this.device] = ["tab", "device"].map((area) => new Store(host.storage, area));
    this.memory = new Memory(this.tab, this.page);
    this.element = child(parent, { className: "lab", stage: this });
    this.content = child(this.element, { className: "content" });
    this.html = new Content(this.content, (input) => this.#inUse(input));
    this.notices = new Notices(this.element);
    this.forms = new Forms(this.content, this);
    this.plots = new Plots(this.element, this, () => this.#refresh());
    this.display = new Display(this.element, this.device, () => this.#refresh(), signal);
    this.channel = new Channel(host.connect, this);
    watchControls(this.content, this, signal);
    watchJobs(this.content, this);
    host.address.watch((page, query) => this.visit(page, query, false), signal);
    styled.then(() => this.visit(this.page, host.address.opening.query, false));
  }

  /** Whether every edit has been answered and drawn. */
  get settled() {
    return Boolean(this.#asked) && this.channel.idle && !this.jobs && this.plots.settled && this.host.address.settled;
  }

  /** Aborted when the user leaves the page. */
  get signal() {
    return this.#visit.signal;
  }

  close() {
    this.#life.abort();
    this.#visit.abort();
    this.channel.transport.close();
    this.plots.close();
    this.display.showPresenting(false);
    this.element.remove();
  }

  // What handles and controls call.

  preview(edit) {
    this.channel.preview(edit);
  }

  async commit(edit, { quiet = false } = {}) {
    const reply = await this.channel.commit({ edit });
    if (!reply.refusal) this.forms.revertOthers();
    if (!quiet && (reply.refusal || !this.notices.passing)) this.notify(reply.refusal ?? "");
    return reply;
  }

  /** Not `onward` when the address already says so: on opening, and after Back or Forward. */
  async visit(page, query, onward = true) {
    this.#visit.abort();
    this.#visit = new AbortController();
    const languages = [this.device.get("language") ?? "", ...navigator.languages.slice(0, 16)];
    const { refusal } = await this.channel.commit({ page, arrival: { query, languages, onward } });
    this.notify(refusal ?? "");
  }

  /** In front of a class, the clicker's arrow keys must turn the page even just after a drag. */
  letGo(element) {
    if (this.memory.state?.present) element.blur();
  }

  run(name, control) {
    commands[name](this, control);
  }

  async caughtUp() {
    if (!this.channel.idle) await this.channel.commit({});
  }

  async travel(from, onto) {
    // Edits under way come first, so that undo takes back the last thing the user did.
    const turn = this.travelling;
    this.travelling = (async () => {
      await turn;
      await this.caughtUp();
      if (!this.memory[from].length) return;
      const edit = { op: "Restore", ...this.memory[from].pop() };
      this.#journeys.set(edit, onto);
      await this.commit(edit);
      this.#journeys.delete(edit);
    })();
  }

  notify(html, options) {
    this.notices.show(html, options);
  }

  /** For what went wrong in the browser or on the way, which Python cannot word. */
  fail(error) {
    const detail = Object.assign(document.createElement("span"), { textContent: ` (${error.message})` });
    this.notify(this.content.querySelector("[data-failure]").innerHTML + detail.outerHTML);
  }

  showProgress(share) {
    this.notices.progress(this.jobs > 0, share);
  }

  // What the channel calls.

  describe({ live = false, page = this.page } = {}) {
    // Another tab may have changed the deck.
    if (!live) this.#deck = this.device.get("deck") ?? [];
    this.#offscreen = live ? (this.#offscreen ?? this.plots.offscreen()) : undefined;
    const state = (live && this.pressed) || (page === this.page ? this.memory : new Memory(this.tab, page)).state;
    const where = { root: this.host.root.href, page, state, deck: this.#deck, offscreen: this.#offscreen };
    return { ...where, ...(this.screen ?? this.#measure()) };
  }

  setOnline(online) {
    this.element.classList.toggle("offline", !online);
  }

  receive(reply, committed) {
    if (reply.html === undefined) return;
    if (committed) this.#keep(reply, committed);
    this.plots.hold(!committed);
    this.html.show(reply.html, !committed);
    this.#showHistory();
    this.plots.apply(reply.plots, !committed);
    if (committed) {
      this.#asked = JSON.stringify({ dark: committed.dark, scale: committed.scale, sizes: committed.sizes });
      this.#refreshing = false;
      this.#refresh();
      this.notices.announce(this.content);
    }
    // A plot laid out for another size is about to be replaced, and would only flash.
    if (!this.#refreshing || !committed) this.plots.draw(!committed);
  }

  #keep({ state, deck, path, query, title, refusal }, { edit, arrival }) {
    const { page, step, language, present } = state;
    const moved = page !== this.page || step !== this.memory.state?.step;
    if (deck) this.device.set("deck", (this.#deck = deck));
    if (moved) this.forms.forget();
    // On a phone, Next lies a long way below the start of a step.
    if (moved && this.#asked && this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
    if (page !== this.page) this.memory = new Memory(this.tab, (this.page = page));
    this.memory.keep(state, refusal ? undefined : this.#journeys.get(edit));
    this.host.address.show({ page, path, query, title, language }, arrival ? arrival.onward : moved && !present);
    this.display.showPresenting(present);
    if (edit?.op === "SetLanguage") this.device.set("language", language);
    this.element.lang = language;
  }

  #inUse(input) {
    return this.forms.isTouched(input) || (input.type !== "text" && input === document.activeElement && !this.channel.idle);
  }

  #showHistory() {
    for (const stack of ["undo", "redo"]) {
      const button = this.content.querySelector(`[data-command=${stack}]`);
      const empty = String(!this.memory[stack].length);
      if (button && button.ariaDisabled !== empty) button.ariaDisabled = empty;
    }
  }

  #measure() {
    return { dark: this.display.dark, ...this.plots.measure() };
  }

  /** Ask for the frame again if the theme or a plot's size has changed. */
  #refresh() {
    if (!this.#asked || this.#refreshing || !this.element.isConnected) return;
    this.screen = this.#measure();
    if (JSON.stringify(this.screen) === this.#asked) return;
    this.#refreshing = true;
    this.channel.commit({});
  }
}
