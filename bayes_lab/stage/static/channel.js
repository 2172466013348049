// Orders the edits that go to Python, and matches the frames that come back to them.

// Enough for 60 frames a second across 130 ms of network. Python skips those it has no time for.
const FRAMES_IN_FLIGHT = 8;

// A connection can die without a word, as when a laptop sleeps. So long a silence is taken for that.
const SILENCE_MS = 4000;

export class Channel {
  #watchdog = null;
  #lastId = 0;
  #answeredId = 0;
  #waiting = [];
  #outstanding = null;
  #preview = null;
  #shown = null;

  /** `owner` has describe(live), receive(reply, commit) and setOnline(online). */
  constructor(connect, owner) {
    this.owner = owner;
    this.transport = connect({
      receive: (text) => this.#receive(JSON.parse(text)),
      restart: () => this.#restart(),
      setOnline: (online) => owner.setOnline(online),
    });
  }

  get idle() {
    return !this.#outstanding && !this.#waiting.length && !this.#shown;
  }

  /** Show an edit without keeping it. Only the newest matters. */
  preview(fields) {
    this.#preview = this.#shown = fields;
    this.#pump();
  }

  /** Keep an edit. Commits go one at a time, because each starts from the state that the last returned. */
  commit(fields) {
    if (fields.edit || fields.arrival) this.#preview = this.#shown = null;
    return new Promise((resolve) => {
      this.#waiting.push({ fields, resolve });
      this.#pump();
    });
  }

  close() {
    clearTimeout(this.#watchdog);
    this.transport.close();
  }

  #send(request) {
    this.transport.send(request);
    this.#watch(SILENCE_MS);
  }

  /** First says so, and then connects again, ever more patiently in case the link is only slow. */
  #watch(patience) {
    if (this.transport.lossless) return;
    this.#watchdog ??= setTimeout(() => {
      this.#watchdog = null;
      this.owner.setOnline(false);
      this.#watch(Math.min(patience + SILENCE_MS / 2, 8 * SILENCE_MS));
      if (patience > SILENCE_MS) this.transport.reconnect();
    }, patience);
  }

  /** What was under way is lost, and is sent again. */
  #restart() {
    this.#answeredId = this.#lastId;
    this.#preview = this.#shown;
    if (this.#outstanding) this.#send(this.#outstanding.request);
    else this.#pump();
  }

  #pump() {
    if (this.#outstanding) return;
    if (this.#waiting.length) {
      const commit = this.#waiting.shift();
      this.#outstanding = { ...commit, request: this.#request(commit.fields) };
      this.#send(this.#outstanding.request);
    } else if (this.#preview && this.transport.live && this.#lastId - this.#answeredId < FRAMES_IN_FLIGHT) {
      this.#send(this.#request({ ...this.#preview, live: true }));
      this.#preview = null;
    }
  }

  #request(fields) {
    return { ...this.owner.describe(fields), ...fields, id: ++this.#lastId };
  }

  #receive(reply) {
    // A message too damaged to have a number is taken to be the last one sent.
    this.#answeredId = reply.id ?? this.#lastId;
    clearTimeout(this.#watchdog);
    this.#watchdog = null;
    this.owner.setOnline(true);
    if (this.#answeredId < this.#lastId) this.#watch(SILENCE_MS);
    const commit = this.#answeredId === this.#outstanding?.request.id ? this.#outstanding : null;
    if (commit) this.#outstanding = null;
    // A redraw in mid-drag shows the scene at the press, so the drag is shown again after it.
    if (commit) this.#preview = this.#shown;
    try {
      this.owner.receive(reply, commit?.request);
    } finally {
      // A frame that cannot be shown must not hold up the edits behind it.
      commit?.resolve(reply);
      this.#pump();
    }
  }
}
