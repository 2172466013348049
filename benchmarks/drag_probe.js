// Runs in the page after a real press. On every screen frame it moves the pointer and looks at
// Plotly's own paths: the boundary's where there is one, and otherwise all of them.
// oxlint-disable-next-line no-unused-expressions
async ({ x, y, reach, seconds, slider }) => {
  const graph = document.querySelector(".js-plotly-plot");
  const boundary = graph.data.findIndex((trace) => trace.name === "boundary");
  const group = boundary < 0 ? graph : graph.querySelector(`.trace${graph._fullData[boundary].uid}`);
  const picture = () => [...group.querySelectorAll("path")].map((path) => path.getAttribute("d") + path.getAttribute("transform")).join();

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
    for (const { moved, figure } of Object.values(reply?.plots ?? {})) {
      for (const trace of figure?.data ?? Object.values(moved)) moveOfPoints.set(trace.x, moveOfRequest.get(reply.id));
    }
    return reply;
  };

  const input = slider && document.querySelector(slider);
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
    const traces = boundary < 0 ? graph.data : [graph.data[boundary]];
    const shown = Math.max(...traces.map((trace) => moveOfPoints.get(trace.x) ?? -1));
    while (delays.length <= shown) delays.push(performance.now() - moves[delays.length]);
  }
  Object.assign(JSON, { parse });
  WebSocket.prototype.send = send;
  return { rate: redraws / ((performance.now() - start) / 1000), delays };
}
