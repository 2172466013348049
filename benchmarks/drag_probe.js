// Runs in the page after a real press. On every screen frame it moves the pointer and looks for a change:
// in Plotly's own path for the boundary or, with `anything`, in any trace or number.
// oxlint-disable-next-line no-unused-expressions
async (pressed, { x, y, reach, seconds, anything }) => {
  const graph = document.querySelector(".js-plotly-plot");
  const boundary = anything ? -1 : graph.data.findIndex((trace) => trace.name === "boundary");
  let changes = 0;
  const watcher = new MutationObserver(() => (changes += 1));
  if (anything) watcher.observe(document.querySelector(".lab"), { subtree: true, characterData: true, attributeFilter: ["d", "transform"] });
  const paths = () => [...graph.querySelectorAll(`.trace${graph._fullData[boundary].uid} path`)];
  const picture = () => (anything ? changes : paths().map((path) => path.getAttribute("d")).join());

  // Follow each pointer position through the request that carries it to the points that Plotly is given.
  const moves = [];
  const moveOfRequest = new Map();
  const moveOfPoints = new WeakMap();
  const { send } = WebSocket.prototype;
  const { parse } = JSON;
  WebSocket.prototype.send = function (text) {
    if (typeof text === "string") moveOfRequest.set(parse(text).id, moves.length - 1);
    send.call(this, text);
  };
  JSON.parse = (text) => {
    const reply = parse(text);
    // A handle with steps is often answered with nothing to draw, and the screen is then up to date.
    const plots = Object.values(reply?.plots ?? {});
    if (plots.length && plots.every(({ moved }) => moved && !Object.keys(moved).length)) changes += 1;
    for (const { moved, figure } of plots) {
      for (const trace of figure?.data ?? Object.values(moved)) moveOfPoints.set(trace.x, moveOfRequest.get(reply.id));
    }
    return reply;
  };

  const input = pressed.type === "range" && pressed;
  const start = performance.now();
  const move = () => {
    const angle = moves.length / 9;
    moves.push(performance.now());
    if (input) {
      // A browser moves its own slider only for a real pointer, so this does what that would.
      const swing = Math.abs(((moves.length / 50) % 2) - 1);
      input.value = Number(input.min) + (input.max - input.min) * (0.15 + 0.7 * swing);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      const place = { clientX: x + reach * Math.sin(angle), clientY: y + reach * (Math.cos(angle) - 1) * 0.7 };
      const held = document.querySelector("[data-grabbed]") ?? graph;
      held.dispatchEvent(new PointerEvent("pointermove", { ...place, pointerId: 1, buttons: 1, bubbles: true }));
    }
  };

  const delays = [];
  let redraws = 0;
  let last = picture();
  while (performance.now() - start < seconds * 1000) {
    await new Promise(requestAnimationFrame);
    // Browsers deliver a real pointer's moves once a frame too.
    move();
    const now = picture();
    if (now === last) continue;
    last = now;
    redraws += 1;
    const traces = anything ? graph.data : [graph.data[boundary]];
    const shown = Math.max(...traces.map((trace) => moveOfPoints.get(trace.x) ?? -1));
    while (delays.length <= shown) delays.push(performance.now() - moves[delays.length]);
  }
  watcher.disconnect();
  Object.assign(JSON, { parse });
  WebSocket.prototype.send = send;
  return { rate: redraws / ((performance.now() - start) / 1000), delays };
}
