// Asks Python for work that takes a while, or that takes or gives a file, and acts on what comes back.

export function save(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The bytes of a message's base64 field. */
export function blobOf(data, type = "") {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k += 1) bytes[k] = text.charCodeAt(k);
  return new Blob([bytes], { type });
}

/** By the class name of a Message in Python. Each is awaited, and ends the job by returning false. */
export const handlers = {
  Progress: (stage, { share }) => stage.showProgress(share),
  Notice: (stage, { html }) => stage.notify(html, { brief: true }),
  Visit: (stage, { page, query }) => stage.visit(page, query),
  File: (stage, { name, data }) => save(name, blobOf(data)),
};

/**
 * Resolves to whether it went through; if not, the cause has been shown.
 * A file over `limit` bytes is not sent, since the server refuses it by its size alone.
 */
export async function runJob(stage, job, blob, limit = Infinity) {
  const { signal } = stage;
  await stage.caughtUp();
  const file = blob && { file_name: blob.name ?? "", file_size: blob.size };
  const order = `${JSON.stringify({ ...stage.describe(), ...file, job })}\n`;
  const body = new Blob(blob && blob.size <= limit ? [order, blob] : [order]);
  stage.jobs += 1;
  stage.showProgress(null);
  try {
    for await (const line of stage.host.runJob(body, signal)) {
      const message = JSON.parse(line);
      if (message.refusal) stage.notify(message.refusal);
      const reply = message.op ? await stage.commit(message) : message;
      if (reply.refusal) return false;
      if (message.type && (await handlers[message.type](stage, message)) === false) return false;
    }
    return true;
  } catch (error) {
    if (!signal.aborted) stage.fail(error);
    return false;
  } finally {
    stage.jobs -= 1;
    stage.showProgress(null);
  }
}

export function watchJobs(root, stage) {
  const run = (json, blob, limit) => {
    stage.notify("");
    stage.forms.flush();
    return runJob(stage, JSON.parse(json), blob, limit);
  };
  root.addEventListener("click", ({ target }) => {
    const control = target.closest("button[data-job]:not([data-command])");
    if (control) run(control.dataset.job);
  });
  root.addEventListener("change", async ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    await run(target.dataset.job, target.files[0], target.dataset.limit);
    // Or choosing the same file again, once mended, would do nothing.
    target.value = "";
  });
  root.addEventListener("paste", (event) => {
    if (!event.target.dataset?.paste) return;
    event.preventDefault();
    run(event.target.dataset.paste, new Blob([event.clipboardData.getData("text/plain")]));
  });
  // A file dropped anywhere goes to the page's first file button.
  const taker = () => root.querySelector("input[type=file]");
  root.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && taker() && event.preventDefault());
  root.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length || !taker()) return;
    event.preventDefault();
    run(taker().dataset.job, event.dataTransfer.files[0], taker().dataset.limit);
  });
}
