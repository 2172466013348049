// The stage: shows the frames that Python draws, and sends it the user's edits. It knows no statistics.

import { Address } from "./address.js";
import { Channel } from "./channel.js";
import { commands } from "./commands.js";
import { Content } from "./content.js";
import { watchControls } from "./controls.js";
import { watchJobs } from "./jobs.js";
import { Forms } from "./forms.js";
import { Memory, stored } from "./memory.js";
import { Notices } from "./notices.js";
import { showPresenting, watchFullscreen } from "./presenting.js";
import { Wall } from "./wall.js";

const styled = new Promise((resolve) => {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  link.href = new URL("styles/stage.css", import.meta.url);
  link.addEventListener("load", resolve);
  document.head.append(link);
});

const child = (parent, properties) => parent.appendChild(Object.assign(document.createElement("div"), properties));

export class Stage {
  #life = new AbortController();
  #asked = "";
  #refreshing = false;
  #reported;
  #journeys = new Map();
  #deck;
  #offscreen;
  #address = new Address();
  jobs = 0;
  /** While a sweep plays, the state that its frames start from. */
  pressed = null;

  constructor(host, root, component) {
    Object.assign(this, { root, component, page: component.data.page });
    this.element = child(host, { className: "lab", stage: this });
    this.content = child(this.element, { className: "content" });
    this.html = new Content(this.content, (input) => this.#inUse(input));
    this.notices = new Notices(this.element);
    this.memory = new Memory(this.page);
    this.forms = new Forms(this.content, this);
    this.wall = new Wall(this.element, this, () => this.#refresh());
    watchControls(this.content, this, this.#life.signal);
    watchJobs(this.content, this);
    watchFullscreen(this.content);
    this.channel = new Channel(new URL("_stage/live", root.href.replace(/^http/, "ws")), this);
    const languages = [stored("localStorage", "language") ?? "", ...navigator.languages.slice(0, 16)];
    styled.then(() => this.channel.commit({ arrival: { query: location.search, languages } })).then((reply) => {
      if (reply.refusal) this.notify(reply.refusal);
    });
  }

  /** Whether every edit has been answered and drawn. */
  get settled() {
    return Boolean(this.#asked) && this.channel.idle && !this.jobs && this.wall.settled && this.#address.settled;
  }

  /** Aborted when the user leaves the page. */
  get signal() {
    return this.#life.signal;
  }

  update(component) {
    this.component = component;
    if (component.data.reply) this.channel.receiveDetour(component.data.reply);
    this.#refresh();
  }

  close() {
    this.#life.abort();
    this.#address.close();
    this.channel.close();
    this.wall.close();
    showPresenting(false);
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

  /** In front of a class, the clicker's arrow keys must turn the page even just after a drag. */
  letGo(element) {
    if (this.memory.state?.present) element.blur();
  }

  run(name, control) {
    commands[name](this, control);
  }

  visit(page, query) {
    this.component.setTriggerValue("visit", { page, query });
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

  describe(live = false) {
    // Another tab may have changed the deck.
    if (!live) this.#deck = stored("localStorage", "deck") ?? this.#deck;
    this.#offscreen = live ? (this.#offscreen ?? this.wall.offscreen()) : undefined;
    const state = (live && this.pressed) || this.memory.state;
    const where = { root: this.root.href, page: this.page, state, deck: this.#deck, offscreen: this.#offscreen };
    return { ...where, ...(this.screen ?? this.wall.measure()) };
  }

  detour(text) {
    this.component.setTriggerValue("request", text);
  }

  setOnline(online) {
    this.element.classList.toggle("offline", !online);
  }

  receive(reply, committed) {
    if (reply.html === undefined) return;
    if (committed) this.#keep(reply, committed);
    this.wall.hold(!committed);
    this.html.show(reply.html, !committed);
    this.#showHistory();
    this.wall.apply(reply.plots, !committed);
    if (committed) {
      this.#asked = JSON.stringify({ dark: committed.dark, scale: committed.scale, sizes: committed.sizes });
      this.#refreshing = false;
      this.#refresh();
      this.notices.announce(this.content);
    }
    // A plot laid out for another size is about to be replaced, and would only flash.
    if (!this.#refreshing || !committed) this.wall.draw(!committed);
  }

  #keep({ state, deck, path, query, refusal }, { edit }) {
    if (deck) stored("localStorage", "deck", (this.#deck = deck));
    const turned = this.memory.state && this.memory.state.step !== state.step;
    // On a phone, Next lies a long way below the start of a step.
    if (turned && this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
    if (state.page !== this.page) this.memory = new Memory((this.page = state.page));
    this.memory.keep(state, refusal ? undefined : this.#journeys.get(edit));
    this.#address.show(new URL(`./${path}?${query}`, this.root));
    // A deck goes from page to page without Streamlit, which catches up when the lecture is over.
    if (this.#address.ours && !state.present && this.page !== this.component.data.page) this.visit(this.page, query);
    showPresenting(state.present);
    if (edit?.op === "SetLanguage") stored("localStorage", "language", state.language);
    // Streamlit's own navigation follows the stage's language, and keeps it from page to page.
    if (state.language !== this.#reported) this.component.setStateValue("language", state.language);
    this.#reported = document.documentElement.lang = state.language;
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

  /** Ask for the frame again if the theme or a plot's size has changed. */
  #refresh() {
    if (!this.#asked || this.#refreshing || !this.element.isConnected) return;
    this.screen = this.wall.measure();
    if (JSON.stringify(this.screen) === this.#asked) return;
    this.#refreshing = true;
    this.channel.commit({});
  }
}
