// Carries edits to Python and frames back: over a WebSocket, or through Streamlit while that is down.

const RETRY_MS = 700;
const PATIENCE_MS = 1500;
// Enough for 60 frames a second across 130 ms of network. The server skips those it has no time for.
const FRAMES_IN_FLIGHT = 8;

export class Channel {
  #socket;
  #timer;
  #closed = false;
  #detour = false;
  #lastId = 0;
  #answeredId = 0;
  #waiting = [];
  #outstanding = null;
  #preview = null;
  #shown = null;

  /** `owner` has describe(), receive(reply, commit), detour(text) and setOnline(online). */
  constructor(url, owner) {
    this.url = url;
    this.owner = owner;
    this.#connect();
  }

  get idle() {
    return !this.#outstanding && !this.#waiting.length && !this.#shown;
  }

  /** Show an edit without keeping it. Only the newest matters. */
  preview(edit) {
    this.#preview = this.#shown = edit;
    this.#pump();
  }

  /** Keep an edit. Commits go one at a time, because each starts from the state that the last returned. */
  commit(fields) {
    if (fields.edit) this.#preview = this.#shown = null;
    return new Promise((resolve) => {
      this.#waiting.push({ fields, resolve });
      this.#pump();
    });
  }

  receiveDetour(text) {
    const reply = JSON.parse(text);
    // Streamlit may echo an old reply, and the socket's patches must not be mixed with its frames.
    if (!this.#open && reply.id === this.#outstanding?.request.id) this.#receive(reply);
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#socket.close();
  }

  get #open() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(this.url));
    let wasOpen = false;
    this.#timer = setTimeout(() => this.#takeDetour(), PATIENCE_MS);
    socket.addEventListener("open", () => {
      clearTimeout(this.#timer);
      wasOpen = true;
      this.#detour = false;
      this.#answeredId = this.#lastId;
      this.#preview = this.#shown;
      this.owner.setOnline(true);
      if (this.#outstanding) this.#send(this.#outstanding.request);
      else this.#pump();
    });
    socket.addEventListener("message", ({ data }) => this.#receive(JSON.parse(data)));
    socket.addEventListener("close", () => {
      clearTimeout(this.#timer);
      if (this.#closed) return;
      if (wasOpen) this.owner.setOnline(false);
      this.#takeDetour();
      this.#timer = setTimeout(() => this.#connect(), RETRY_MS);
    });
  }

  #takeDetour() {
    this.#detour = true;
    if (this.#outstanding) this.#send(this.#outstanding.request);
  }

  #pump() {
    if (this.#outstanding) return;
    if (this.#waiting.length) {
      const commit = this.#waiting.shift();
      this.#outstanding = { ...commit, request: this.#request(commit.fields) };
      this.#send(this.#outstanding.request);
    } else if (this.#preview && this.#open && this.#lastId - this.#answeredId < FRAMES_IN_FLIGHT) {
      this.#send(this.#request({ edit: this.#preview, live: true }));
      this.#preview = null;
    }
  }

  #request(fields) {
    return { ...this.owner.describe(fields.live), ...fields, id: ++this.#lastId };
  }

  #send(request) {
    if (this.#open) this.#socket.send(JSON.stringify(request));
    else if (this.#detour) this.owner.detour(JSON.stringify(request));
  }

  #receive(reply) {
    // A message too damaged to have a number is taken to be the last one sent.
    this.#answeredId = reply.id ?? this.#lastId;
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
