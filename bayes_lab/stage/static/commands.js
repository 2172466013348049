// What only the browser can do. A control names one of these in data-command.

import { commands as exporting } from "./export.js";
import { commands as playing } from "./play.js";

async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Pages served over plain HTTP to other machines have no clipboard API.
  const put = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
  };
  document.addEventListener("copy", put, { once: true });
  document.execCommand("copy");
}

export const commands = {
  ...exporting,
  ...playing,
  undo: (stage) => stage.travel("undo", "redo"),
  redo: (stage) => stage.travel("redo", "undo"),

  async copyLink(stage, { dataset }) {
    await copyText(dataset.link);
    stage.notify(dataset.done, { brief: true });
  },
};
