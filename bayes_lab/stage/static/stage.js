// The stage: shows the frames that Python draws, and sends it the user's edits. It knows no statistics.

import { Channel } from "./channel.js";
import { commands } from "./commands.js";
import { Content } from "./content.js";
import { watchControls } from "./controls.js";
import { Display } from "./display.js";
import { Forms } from "./forms.js";
import { asGuest, behaveAsGuest, isEmbedded } from "./guest.js";
import { runJob, watchJobs } from "./jobs.js";
import { Memory, Store } from "./memory.js";
import { Notices } from "./notices.js";
import { Plots } from "./plots.js";

const styled = new Promise((resolve) => {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  link.href = new URL("styles/stage.css", import.meta.url);
  link.addEventListener("load", resolve);
  document.head.append(link);
});

// Slides are remembered apart, so that a lecture leaves each page as its user had it.
const SLIDE = "slide";

const child = (parent, properties) => parent.appendChild(Object.assign(document.createElement("div"), properties));

export class Stage {
  #life = new AbortController();
  #visit = new AbortController();
  #asked = "";
  #refreshing = false;
  /** By edit under way: how it enters the undo history. */
  #entries = new WeakMap();
  #seenAtPress = null;
  #needed = null;
  #warnedUnsaved = false;
  #deck;
  #offscreen;
  jobs = 0;
  /** While an animation plays, the state that its frames start from. */
  pressed = null;
  /** Python's account of what is on screen, which goes back with each action. */
  seen = null;

  /** docs/architecture.md says what the `given` host must have: root, address, connect, runJob and storage. */
  constructor(parent, given) {
    const { signal } = this.#life;
    const host = (this.host = isEmbedded(given) ? asGuest(given) : given);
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
    if (isEmbedded(host)) behaveAsGuest(this.element, host);
    host.address.watch((page, query) => this.visit(page, query, { returning: true }), signal);
    // Another tab may have changed the deck.
    window.addEventListener("storage", () => this.#deckChanged() && this.channel.commit({}), { signal });
    styled.then(() => this.visit(this.page, host.address.opening.query, {}));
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
    this.channel.close();
    this.plots.close();
    this.display.showPresenting(false);
    this.element.remove();
  }

  // What handles and controls call.

  preview(edit) {
    this.forms.flush();
    this.channel.preview({ edit, seen: (this.#seenAtPress ??= this.seen) });
  }

  /** Something that the user did, after whatever they typed before it and to the thing that they saw. */
  act(edit, { flush = true, seen = this.#seenAtPress ?? this.seen, ...options } = {}) {
    this.#seenAtPress = null;
    if (flush) this.forms.flush();
    return this.commit(edit, { seen, ...options });
  }

  /** A `quiet` refusal is left to the caller. `onto` and `run` are as Memory takes them. */
  async commit(edit, { quiet = false, seen, ...entry } = {}) {
    this.#entries.set(edit, entry);
    if (!quiet && !this.notices.passing) this.notify("");
    const reply = await this.channel.commit({ edit, seen });
    if (reply.refusal && !quiet) this.notify(reply.refusal);
    return reply;
  }

  /** `how` is `onward` to a new address, or `returning` by Back or Forward, or `afresh`, or empty on opening. */
  async visit(page, query, how = { onward: true }) {
    this.#visit.abort();
    this.#visit = new AbortController();
    this.forms.flush();
    this.notify("");
    const languages = [this.device.get("language") ?? "", ...navigator.languages.slice(0, 16)];
    const { refusal } = await this.channel.commit({ page, arrival: { query, languages, ...how } });
    if (refusal) this.notify(refusal);
  }

  /** In front of a class, the clicker's arrow keys must turn the page even just after a drag. */
  letGo(element) {
    if (this.memory.state?.present) element.blur();
  }

  run(name, control) {
    this.forms.flush();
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
      if (this.memory[from].length) await this.commit(this.memory[from].pop(), { onto });
    })();
  }

  notify(html, options) {
    this.notices.show(html, options);
  }

  /** For what went wrong in the browser or on the way, which Python cannot word. */
  fail(error) {
    const detail = Object.assign(document.createElement("span"), { textContent: `(${error.message})` });
    this.warn("failure", detail.outerHTML);
  }

  warn(name, detail = "") {
    this.notify(`${this.content.querySelector(`[data-words=${name}]`).innerHTML} ${detail}`);
  }

  showProgress(share) {
    this.notices.progress(this.jobs > 0, share);
  }

  // What the channel calls.

  describe({ live = false, page = this.page, arrival } = {}) {
    if (!live) this.#deck = this.device.get("deck") ?? [];
    this.#offscreen = live ? (this.#offscreen ?? this.plots.offscreen()) : undefined;
    const { key, state } = arrival ? this.#memoryFor(page, arrival.query) : this.memory;
    const own = key === SLIDE && !live ? this.tab.get(page)?.state : undefined;
    const where = { root: this.host.root.href, page, own, deck: this.#deck, offscreen: this.#offscreen };
    return { ...where, state: (live && this.pressed) || state, ...(this.screen ?? this.#measure()) };
  }

  setOnline(online) {
    // A job that the picture needs may have been cut off.
    if (!online) this.#needed = null;
    this.element.classList.toggle("offline", !online);
  }

  receive(reply, committed) {
    if (reply.html === undefined) return;
    const movedOn = committed && String(reply.seen.where) !== String(this.seen?.where);
    const { seen } = this;
    const saved = !committed || this.#keep(reply, committed, movedOn);
    // What was typed while the next step was on its way is refused, and not just dropped.
    if (movedOn) this.forms.flush(undefined, seen);
    this.plots.hold(!committed);
    this.html.show(reply.html, !committed);
    this.#showHistory();
    this.plots.apply(reply.plots, !committed);
    if (committed) {
      this.#asked = JSON.stringify({ dark: committed.dark, scale: committed.scale, sizes: committed.sizes });
      this.#refreshing = false;
      this.#refresh();
      this.#report(movedOn, saved);
    }
    // A plot laid out for another size is about to be replaced, and would only flash.
    if (!this.#refreshing || !committed) this.plots.draw(!committed);
  }

  /** A reload in mid-lecture goes back to the slide. */
  #memoryFor(page, query) {
    const lecturing = this.tab.get(SLIDE)?.state?.page === page && new URLSearchParams(query).has("present");
    return lecturing ? new Memory(this.tab, SLIDE) : this.#memory(page);
  }

  #memory(key) {
    return key === this.memory.key ? this.memory : new Memory(this.tab, key);
  }

  /** False if the user should be told that the browser has not stored it. */
  #keep({ state, undo, seen, deck, path, query, title }, { edit, arrival }, movedOn) {
    const { page, language, present, lecture } = state;
    const key = lecture.lent ? SLIDE : page;
    // Each slide starts with nothing to undo.
    const newSlide = key === SLIDE && movedOn && !arrival;
    if (newSlide || (key !== SLIDE && this.memory.key === SLIDE)) this.tab.set(SLIDE, null);
    this.memory = newSlide ? new Memory(this.tab, SLIDE) : this.#memory(key);
    const kept = this.memory.keep(state, newSlide ? null : undo, this.#entries.get(edit));
    // On a phone, Next lies a long way below the start of a step.
    if (movedOn && this.seen && this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
    const stepped = String(seen.where.slice(0, 2)) !== String(this.seen?.where.slice(0, 2));
    this.host.address.show({ page, path, query, title, language }, arrival ? arrival.onward : stepped && !present);
    this.display.showPresenting(present);
    if (edit?.op === "SetLanguage") this.device.set("language", language);
    this.element.lang = language;
    Object.assign(this, { page, seen });
    if (deck) return this.device.set("deck", (this.#deck = deck));
    // The address holds a scene, so only the first loss of a tab's own work needs telling.
    if (kept || this.#warnedUnsaved || !Object.keys({ ...state.session, ...state.left }).length) return true;
    this.#warnedUnsaved = true;
    return false;
  }

  #report(movedOn, saved) {
    this.notices.announce(this.content);
    const refusal = this.forms.review(movedOn);
    if (refusal) this.warn("not_taken", refusal);
    else if (!saved) this.warn("unsaved");
    const needed = this.content.querySelector("[data-needs]")?.dataset.needs;
    if (needed && needed !== this.#needed) runJob(this, JSON.parse(needed));
    this.#needed = needed;
  }

  #deckChanged() {
    return this.seen && JSON.stringify(this.device.get("deck") ?? []) !== JSON.stringify(this.#deck);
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
