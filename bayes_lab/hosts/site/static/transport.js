// Carries a stage's messages to Python in its worker.

// A worker's messages have no target origin.
// oxlint-disable unicorn/require-post-message-target-origin

export class WorkerTransport {
  live = true;
  /** A silence means that Python is loading or busy, never that a message was lost. */
  lossless = true;
  onFirstRequest;
  onReply;
  #worker;

  /** `worker` is a promise. `fail(cause, detail)` tells the user why Python is no more. */
  constructor(worker, fail) {
    this.#worker = worker.then((started) => {
      started.addEventListener("message", ({ data }) => (data.reply ? this.onReply(data.reply) : fail(data.cause, data.detail)));
      return started;
    });
  }

  send(request) {
    this.onFirstRequest?.(request);
    this.onFirstRequest = null;
    this.#post({ request: JSON.stringify(request), page: request.page });
  }

  close() {
    this.#worker.then((worker) => worker.terminate());
  }

  /** Each line is asked for by itself, so that a drag's frames get in between. */
  async *jobLines(blob, signal) {
    const { port1: port, port2 } = new MessageChannel();
    const body = await blob.arrayBuffer();
    this.#post({ body }, [body, port2]);
    port.start();
    try {
      for (;;) {
        port.postMessage("next");
        const { data } = await new Promise((resolve) => port.addEventListener("message", resolve, { once: true }));
        signal.throwIfAborted();
        if (data.error) throw new Error(data.error);
        if (!data.line) return;
        yield data.line;
      }
    } finally {
      port.postMessage("end");
    }
  }

  #post(message, handed = []) {
    this.#worker.then((worker) => worker.postMessage(message, handed));
  }
}
