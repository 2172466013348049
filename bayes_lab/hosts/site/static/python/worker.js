// Python's side of the site: answers the newest request, and runs jobs a line at a time in between.

// A worker's messages have no target origin.
// oxlint-disable unicorn/require-post-message-target-origin

import { lendFont, load } from "./loading.js";

const QUIET_MS = 400;

const loaded = load();
// The failure is told when the first request comes, by which time the page is listening.
loaded.catch(() => {});

const turns = new MessageChannel();
let newest = null;
let conversation;
let chores;
let idling;

/** A traceback ends with its cause. */
const lastLine = (error) => String(error.message ?? error).trim().split("\n").at(-1);

async function answer() {
  try {
    const { bridge } = await loaded;
    const { request, page } = newest;
    newest = null;
    conversation ??= bridge.conversation;
    postMessage({ reply: conversation.answer(request) });
    clearTimeout(idling);
    // The first chore is what a first drag needs, so it does not wait for a quiet moment.
    idling = setTimeout(doChore, chores ? QUIET_MS : 0);
    chores ??= bridge.chores(page);
  } catch (error) {
    postMessage({ cause: error.explained ?? "stopped", detail: lastLine(error) });
  }
}

function doChore() {
  if (!chores.next().done) idling = setTimeout(doChore, QUIET_MS / 4);
}

async function runJob(body, port) {
  const { pyodide, bridge } = await loaded;
  // Only one kind of job needs it, so the others go on without.
  await lendFont(pyodide).catch(console.warn);
  const bytes = pyodide.toPy(new Uint8Array(body));
  const lines = bridge.job_lines(bytes);
  bytes.destroy();
  port.addEventListener("message", ({ data }) => {
    if (data === "end") {
      lines.destroy();
      return port.close();
    }
    try {
      return port.postMessage({ line: lines.next().value });
    } catch (error) {
      return port.postMessage({ error: lastLine(error) });
    }
  });
  port.start();
}

turns.port1.addEventListener("message", answer);
turns.port1.start();

addEventListener("message", ({ data, ports: [port] }) => {
  if (port) return runJob(data.body, port).catch((error) => port.postMessage({ error: lastLine(error) }));
  // The answer takes its turn behind the requests that have queued up, each of which replaces the last.
  if (!newest) turns.port2.postMessage(null);
  newest = data;
  return undefined;
});
