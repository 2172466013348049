// Gives the stage the whole document, with Python in a worker. boot.js has begun the downloads.

import { BrowserHistory } from "./history.js";
import { Preview } from "./preview.js";
import { Stage } from "./stage.js";
import { WorkerTransport } from "./transport.js";

const site = window.bayesLab;
const root = new URL(site.root);
const preview = new Preview(site);
const transport = new WorkerTransport(site.worker, site.fail);

const stage = new Stage(document.body, {
  root,
  address: new BrowserHistory(root, site.page),
  connect(listener) {
    transport.onFirstRequest = (request) => preview.show(stage, request);
    transport.onReply = (text) => {
      preview.end();
      listener.receive(text);
    };
    return transport;
  },
  runJob: (body, signal) => transport.jobLines(body, signal),
  storage: (area) => (area === "tab" ? sessionStorage : localStorage),
});
