// Inside each document: finds the root, starts the downloads, and says why if the app cannot run.
// It keeps to ES5, so that a browser too old for the rest can still say so.

(function () {
  "use strict";
  var HEAD_START_MS = 3000;
  var site = JSON.parse(document.getElementById("settings").textContent);
  var sign = document.createElement("div");
  var failed = false;
  // A frame with no origin of its own.
  var sandboxed = window.origin === "null";

  function stored(key) {
    try {
      return JSON.parse(localStorage.getItem("bayes-lab:" + key));
      // oxlint-disable-next-line no-unused-vars
    } catch (error) {
      return null;
    }
  }

  /** As best_language will choose it, once there is a Python. */
  function language() {
    var named = /[?&]lang=([^&]*)/.exec(location.search) || [];
    var wishes = [named[1], stored("language")].concat(navigator.languages || navigator.language);
    var tags = wishes.map(function (wish) {
      return String(wish).toLowerCase().split(/[-_]/)[0];
    });
    return tags.filter(Object.prototype.hasOwnProperty, site.words)[0] || site.language;
  }

  function add(parent, tag, properties) {
    var element = document.createElement(tag);
    for (var name in properties) element[name] = properties[name];
    return parent.appendChild(element);
  }

  /** Only the first cause is told, since the others follow from it. */
  function fail(cause, detail) {
    if (failed) return;
    failed = true;
    sign.setAttribute("role", "alert");
    sign.textContent = "";
    add(sign, "span", { textContent: words[cause].replace("{detail}", detail) });
    if (cause === "download" || cause === "stopped") {
      add(sign, "button", { textContent: words.reload, onclick: location.reload.bind(location) });
    }
    document.body.appendChild(sign);
  }

  function lacking() {
    var needs = ["WebAssembly", "Worker", "DecompressionStream", "MathMLElement", "structuredClone"];
    var missing = needs.filter(function (name) {
      return !window[name];
    });
    if (window.WebAssembly && !WebAssembly.Tag) missing.push("WebAssembly.Tag");
    return missing.join(", ");
  }

  function load(tag, name, properties) {
    properties[tag === "script" ? "src" : "href"] = site.assets + name;
    var element = add(document.head, tag, properties);
    element.addEventListener("error", fail.bind(null, "download", name));
    return element;
  }

  function startWorker() {
    var url = site.assets + "python/worker.js";
    if (sandboxed) url = "data:text/javascript," + encodeURIComponent("import " + JSON.stringify(url));
    var worker = new Worker(url, { type: "module" });
    worker.addEventListener("error", function (event) {
      fail(event.message ? "stopped" : "download", event.message || "python/worker.js");
    });
    return worker;
  }

  site.language = document.documentElement.lang = language();
  var words = site.words[site.language];
  var dark = stored("dark");
  if (dark === null ? matchMedia("(prefers-color-scheme: dark)").matches : dark) document.documentElement.className = "dark";
  document.title = words.title;
  sign.id = "sign";
  sign.setAttribute("role", "status");
  sign.textContent = words.loading;
  document.body.appendChild(sign);
  if (location.protocol === "file:") return fail("file");
  if (lacking()) return fail("unsupported", lacking());

  // Hosts serve this file as /page, /page/ or /page/index.html.
  var here = location.pathname.replace(/\/index\.html$/, "").replace(/\/$/, "");
  site.root = location.origin + (site.path ? here.slice(0, here.lastIndexOf("/")) : here) + "/";
  site.assets = site.root + site.assets;
  // The page's links are relative to the address that the server would have.
  if (!sandboxed) history.replaceState(history.state, "", site.root + site.path + location.search + location.hash);
  document.querySelector("link[rel=icon]").href = site.assets + "icon.svg";
  load("link", "styles/stage.css", { rel: "preload", as: "style" });
  load("link", "site.css", { rel: "stylesheet" });
  site.modules.forEach(function (name) {
    load("link", name, { rel: "modulepreload" });
  });
  var plotly = load("link", "plotly.min.js", { rel: "preload", as: "script" });
  // Python waits for Plotly to arrive, so that on a slow line the picture has it all.
  site.worker = new Promise(function (resolve) {
    plotly.addEventListener("load", resolve);
    // A browser that is set not to preload sends no event.
    setTimeout(resolve, HEAD_START_MS);
  }).then(startWorker);
  site.worker.catch(function (error) {
    fail("stopped", error.message);
  });
  site.sign = sign;
  site.fail = fail;
  site.wake = function () {
    document.documentElement.classList.remove("dark");
    if (!failed) sign.remove();
  };
  window.bayesLab = site;
  load("script", "site.js", { type: "module" });
})();
