/** Run by Node in a folder that holds the engine's files: calls `main` in the Python module that it is given. */

import { existsSync, writeFileSync } from "node:fs"
import { loadPyodide } from "./pyodide.mjs"

const pyodide = await loadPyodide()
writeFileSync("started", "") // any failure from here on is not Node's
pyodide.mountNodeFS("/engine", process.cwd())
const unpack = (name, extractDir) => pyodide.unpackArchive(pyodide.FS.readFile(`/engine/${name}`), "zip", { extractDir })
try {
  unpack("packages.zip", pyodide.FS.cwd())
  if (existsSync("own.zip")) {
    unpack("own.zip", "/own")
    pyodide.pyimport("lsqlab.viz.lessons").add_all("/own")
  }
  pyodide.pyimport(process.argv[2]).main("/engine")
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
