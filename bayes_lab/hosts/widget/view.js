// One view of a notebook's widget. Its stage lives in a frame, which keeps styles, keys, Plotly and the
// pointer's coordinates apart from the notebook's. anywidget loads this file alone, so it imports nothing.

const TYPES = { js: "text/javascript", css: "text/css" };
// How the stage's files name each other: in an import, beside import.meta.url, or in a style sheet.
const REFERENCE = /(from "|url\(")([\w./-]+)(?=")|(new URL\(")([\w./-]+)(?=", import\.meta\.url)/g;
// A round trip to a kernel takes about three screen frames, even on one computer.
const MOST_UNDER_WAY = 3;

const uniqueName = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const decoded = (buffer) => new TextDecoder().decode(buffer);

/** Hands `take` the kernel's messages, until `signal` aborts. */
function listen(model, signal, take) {
  model.on("msg:custom", take);
  signal.addEventListener("abort", () => model.off("msg:custom", take));
}

/** The URL of the stage's script. Its files come from the kernel, once for all the widgets in a window. */
function stageScript(model, signal) {
  const key = Symbol.for(`bayes-lab:${model.get("_facts").revision}`);
  // Each view asks while none has been answered, since another's kernel may be busy or gone.
  return window[key] ?? new Promise((resolve) => {
    const from = uniqueName();
    listen(model, signal, ({ to, names }, buffers) => to === from && resolve((window[key] ??= linked(names, buffers))));
    model.send({ kind: "files", from });
  });
}

async function linked(names, buffers) {
  const unpack = async (name, k) => {
    const file = new Response(new Blob([buffers[k]]).stream().pipeThrough(new DecompressionStream("gzip")));
    return [name, await (/(?<!\.min)\.(js|css)$/.test(name) ? file.text() : file.blob())];
  };
  const files = new Map(await Promise.all(names.map(unpack)));
  const urls = new Map();
  const urlOf = (name) => {
    if (!urls.has(name)) {
      const link = (_, ...parts) => {
        const [lead, path] = parts[0] ? parts : parts.slice(2);
        return lead + urlOf(new URL(path, `file:///${name}`).pathname.slice(1));
      };
      const file = files.get(name);
      const content = typeof file === "string" ? file.replace(REFERENCE, link) : file;
      urls.set(name, URL.createObjectURL(new Blob([content], { type: TYPES[name.split(".").at(-1)] })));
    }
    return urls.get(name);
  };
  return urlOf("stage.js");
}

/** A kernel answers every message in turn, so only the newest of those that would have to wait is sent. */
class KernelTransport {
  live = true;
  underWay = 0;
  #waiting = null;

  constructor(model, listener, signal) {
    Object.assign(this, { model, listener, name: uniqueName() });
    listen(model, signal, ({ to }, buffers) => {
      if (to !== this.name) return;
      this.underWay -= 1;
      // Before the frame is drawn, so that Python works meanwhile.
      if (this.#waiting) this.send(this.#waiting);
      listener.receive(decoded(buffers[0]));
    });
  }

  send(request) {
    this.#waiting = this.underWay < MOST_UNDER_WAY ? null : request;
    if (this.#waiting) return;
    this.underWay += 1;
    this.model.send({ kind: "request", from: this.name, request: JSON.parse(JSON.stringify(request)) });
  }

  reconnect() {
    this.close();
    this.name = uniqueName();
    this.#waiting = null;
    this.underWay = 0;
    this.listener.restart();
  }

  close() {
    this.model.send({ kind: "close", from: this.name });
  }
}

async function* jobLines(model, body, signal) {
  const from = uniqueName();
  const done = new AbortController();
  const lines = new ReadableStream({
    start(stream) {
      listen(model, done.signal, ({ kind, to }, buffers) => {
        if (to === from) stream.enqueue(kind === "line" ? decoded(buffers[0]) : null);
      });
      signal.addEventListener("abort", () => stream.error(signal.reason), done);
    },
  }).getReader();
  try {
    model.send({ kind: "job", from }, undefined, [await body.arrayBuffer()]);
    for (let line = await lines.read(); line.value; line = await lines.read()) yield line.value;
  } finally {
    done.abort();
  }
}

/** Notebooks name their themes in many ways, but a dark one always has light text. */
function isDark(el) {
  const [red, green, blue] = getComputedStyle(el).color.match(/[\d.]+/g)?.map(Number) ?? [];
  return red + green + blue > 384;
}

function mount(Stage, model, frame, signal) {
  const { page } = model.get("_facts");
  let transport;
  const { body } = frame.contentDocument;
  const stage = new Stage(body, {
    root: { href: "" },
    address: { opening: { page, query: "embed=1" } },
    connect: (listener) => (transport = new KernelTransport(model, listener, signal)),
    runJob: (order, leaving) => jobLines(model, order, leaving),
    // As a click on any other output would, so that Shift+Enter still runs the cell.
    returnKeys: () => (frame.parentElement.closest("[tabindex]") ?? window).focus({ preventScroll: true }),
  });
  listen(model, signal, ({ kind, author }) => kind === "changed" && author !== transport.name && stage.visit(page, "", {}));
  signal.addEventListener("abort", () => stage.close());

  const matchTheme = () => stage.display.dark !== isDark(frame) && stage.display.switchTheme();
  const themes = new MutationObserver(matchTheme);
  themes.observe(document.body, { attributes: true });
  signal.addEventListener("abort", () => themes.disconnect());
  matchTheme();
}

function render({ model, el }) {
  const { title, waiting } = model.get("_facts");
  const life = new AbortController();
  const note = Object.assign(document.createElement("p"), { textContent: waiting, role: "status" });
  el.append(note);

  const frame = Object.assign(document.createElement("iframe"), { title });
  frame.style.cssText = "display: block; width: 100%; border: 0";
  const resize = () => (frame.style.height = `${model.get("height")}px`);
  model.on("change:height", resize);
  resize();

  // A frame loads anew whenever its cell is moved.
  let loaded;
  frame.addEventListener("load", () => {
    loaded?.abort();
    loaded = new AbortController();
    const { Stage } = frame.contentWindow;
    if (Stage) mount(Stage, model, frame, loaded.signal);
  });
  // Not awaited: a notebook that is running all its cells waits for each output, and the kernel for those cells.
  (async () => {
    const script = await stageScript(model, life.signal);
    frame.srcdoc = `<!DOCTYPE html><script type="module">import { Stage } from "${script}"; window.Stage = Stage;</script>`;
    note.replaceWith(frame);
  })();
  return () => {
    life.abort();
    loaded?.abort();
    model.off("change:height", resize);
  };
}

export default { render };
