// What only the browser can do. A control names one of these in data-command.

import { commands as exporting } from "./export.js";
import { commands as playing } from "./play.js";

/** Resolves to whether the text is on the clipboard. */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard API is missing over plain HTTP, and may be refused in another site's frame.
    return copyByCommand(text);
  }
}

function copyByCommand(text) {
  let copied = false;
  const listening = new AbortController();
  const put = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
    copied = true;
  };
  document.addEventListener("copy", put, listening);
  // Or Safari copies only when something is selected.
  document.addEventListener("beforecopy", (event) => event.preventDefault(), listening);
  document.execCommand("copy");
  listening.abort();
  return copied;
}

export const commands = {
  ...exporting,
  ...playing,
  undo: (stage) => stage.travel("undo", "redo"),
  redo: (stage) => stage.travel("redo", "undo"),
  switchTheme: (stage) => stage.display.switchTheme(),
  startAgain: (stage) => stage.visit(stage.page, stage.host.address.opening.query, { afresh: true }),

  async copyLink(stage, { dataset, nextElementSibling: byHand }) {
    const copied = await copyText(dataset.link);
    stage.element.classList.toggle("uncopied", !copied);
    if (copied) return stage.notify(dataset.done, { brief: true });
    const field = byHand?.querySelector("input");
    field?.focus();
    return field?.select();
  },
};
