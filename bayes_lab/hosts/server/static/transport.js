// Carries a stage's messages to the server: over a WebSocket, or through a fallback while that is down.

const RETRY_MS = 700;
const PATIENCE_MS = 1500;

export class Transport {
  #socket;
  #timer;
  #listening;
  #fallingBack = false;
  #awaited = null;

  /** `fallback(text)` is slow, so it gets commits only. Its replies come back through `fallbackReplied`. */
  constructor(root, listener, fallback) {
    Object.assign(this, { listener, fallback, url: new URL("_stage/live", root.href.replace(/^http/, "ws")) });
    this.#connect();
  }

  get live() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  send(request) {
    if (this.live) this.#socket.send(JSON.stringify(request));
    else if (this.#fallingBack) {
      this.#awaited = request.id;
      this.fallback?.(JSON.stringify(request));
    }
  }

  fallbackReplied(text) {
    // Streamlit may echo an old reply, and the socket's patches must not be mixed with its frames.
    if (this.live || JSON.parse(text).id !== this.#awaited) return;
    this.#awaited = null;
    this.listener.receive(text);
  }

  reconnect() {
    this.close();
    this.#connect();
  }

  /** A dead socket can take a minute to close, so it is no longer listened to. */
  close() {
    this.#listening.abort();
    clearTimeout(this.#timer);
    this.#socket.close();
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(this.url));
    this.#listening = new AbortController();
    const listen = (type, action) => socket.addEventListener(type, action, this.#listening);
    let wasOpen = false;
    this.#timer = setTimeout(() => this.#fallBack(), PATIENCE_MS);
    listen("open", () => {
      clearTimeout(this.#timer);
      wasOpen = true;
      this.#fallingBack = false;
      this.listener.setOnline(true);
      this.listener.restart();
    });
    listen("message", ({ data }) => this.listener.receive(data));
    listen("close", () => {
      clearTimeout(this.#timer);
      if (wasOpen) this.listener.setOnline(false);
      this.#fallBack();
      this.#timer = setTimeout(() => this.#connect(), RETRY_MS);
    });
  }

  #fallBack() {
    this.#fallingBack = true;
    this.listener.restart();
  }
}

/** The lines that a job writes, as they come. */
export async function* jobLines(root, body, signal) {
  const response = await fetch(new URL("_stage/job", root), { method: "POST", body, signal });
  if (!response.ok) throw new Error(response.status === 403 ? await response.text() : `HTTP ${response.status}`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    yield* lines;
  }
}
