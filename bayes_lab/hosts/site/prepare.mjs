// Runs the Python half of a build in Pyodide, in a folder that holds the runtime and the packages.

import process from "node:process";

// Node.js would quote the line that threw, which in minified code is the whole file.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const { loadPyodide } = await import("./pyodide/pyodide.mjs");
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", process.cwd());
// As the worker will, so that the modules which this takes count as needed.
pyodide.unpackArchive(Uint8Array.of(80, 75, 5, 6, ...new Uint8Array(18)), "zip");
pyodide.runPython(`
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append("/work/packages")
from bayes_lab.hosts.site.inside.packing import pack
from bayes_lab.hosts.site.inside.rehearsal import rehearse

rehearse(Path("/work/out/frames"))
pack(Path("/work/pyodide/python_stdlib.zip"), Path("/work/packages"), Path("/work/out/python"))
`);
