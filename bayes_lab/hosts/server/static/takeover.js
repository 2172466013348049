// Gives the stage the whole of a Streamlit page. Streamlit stays on, unseen, as the transport's fallback.

import { BrowserHistory } from "./history.js";
import { Stage } from "./stage.js";
import { jobLines, Transport } from "./transport.js";

/** Returns the function to call with Streamlit's component after each of its reruns. */
export function takeOver(root, first) {
  let component = first;
  let transport;
  const fallback = (text) => component.setTriggerValue("request", text);
  const address = new BrowserHistory(root, first.data.page);
  // Streamlit knows only the page that was opened first, and would write that back after a reconnection.
  history.pushState = history.replaceState = () => {};
  document.getElementById("root").style.display = "none";
  document.body.stage = new Stage(document.body, {
    root,
    address,
    connect: (listener) => (transport = new Transport(root, listener, fallback)),
    runJob: (body, signal) => jobLines(root, body, signal),
    storage: (area) => (area === "tab" ? sessionStorage : localStorage),
  });
  return (latest) => {
    component = latest;
    document.title = address.title ?? document.title;
    if (latest.data.reply) transport.fallbackReplied(latest.data.reply);
  };
}
