// Brings Pyodide and the app into the worker, with every download under way at once.

const PACKAGES = "/packages";

const urlOf = (name) => new URL(name, import.meta.url).href;

/** An error that knows which of the site's texts explains it. */
const failure = (cause, detail) => Object.assign(new Error(detail), { explained: cause });

async function downloading(name, get) {
  try {
    return await get(urlOf(name));
  } catch (error) {
    throw failure("download", `${name}: ${error.message}`);
  }
}

function checked(response) {
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response;
}

const script = (name) => downloading(name, (url) => import(url));

const archive = (name) =>
  downloading(name, async (url) => {
    const { body } = checked(await fetch(url));
    return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  });

/** Python's import cannot wait for a promise, and a worker may block. */
function spare() {
  const request = new XMLHttpRequest();
  request.open("GET", urlOf("spare.zip"), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`spare.zip: HTTP ${request.status}`);
  return new Uint8Array(request.response);
}

/** Rejects if the runtime cannot be had. Pyodide would insist on its media type, and then wait for ever. */
function watchRuntime() {
  const streaming = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (pending, imports) => {
      try {
        const response = checked(await pending);
        if (response.headers.get("Content-Type") === "application/wasm") return await streaming(response, imports);
        return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
      } catch (error) {
        // A file that was cut short does not compile either, so the cause is left open.
        const cause = error instanceof WebAssembly.CompileError ? "stopped" : "download";
        reject(failure(cause, `pyodide.asm.wasm: ${error.message}`));
        throw error;
      }
    };
  });
}

async function runtime() {
  const [{ loadPyodide }, { default: createPyodideModule }, stdlib, lockFileContents] = await Promise.all([
    script("pyodide.js"),
    script("pyodide.asm.js"),
    archive("stdlib.bin"),
    downloading("pyodide-lock.json", async (url) => checked(await fetch(url)).json()),
  ]);
  const stdLibURL = URL.createObjectURL(new Blob([stdlib]));
  const options = { indexURL: urlOf("."), packageBaseUrl: urlOf("."), createPyodideModule, stdLibURL, lockFileContents };
  const pyodide = await Promise.race([watchRuntime(), loadPyodide(options)]);
  URL.revokeObjectURL(stdLibURL);
  return pyodide;
}

/** An exported page holds this font. The document has it already, so it is left out of the archive. */
export async function lendFont({ FS }) {
  const name = "fonts/stix-two-math.woff2";
  const folder = `${PACKAGES}/bayes_lab/stage/static`;
  if (FS.analyzePath(`${folder}/${name}`).exists) return;
  const font = await checked(await fetch(urlOf(`../${name}`))).arrayBuffer();
  FS.mkdirTree(`${folder}/fonts`);
  FS.writeFile(`${folder}/${name}`, new Uint8Array(font));
}

/** Resolves to Pyodide and the module inside/bridge.py. */
export async function load() {
  const [pyodide, packages] = await Promise.all([runtime(), archive("packages.bin")]);
  pyodide.unpackArchive(packages, "zip", { extractDir: PACKAGES });
  const start = pyodide.runPython(`
    def start(packages, download):
        import gc, sys

        # Importing makes many objects and frees few.
        gc.disable()
        sys.path.insert(0, packages)
        from bayes_lab.hosts.site.inside import bridge, spare

        spare.install(packages, lambda: download().to_bytes())
        gc.freeze()
        gc.enable()
        return bridge

    start
  `);
  return { pyodide, bridge: start(PACKAGES, spare) };
}
