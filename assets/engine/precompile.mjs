/** Run by Node in a folder that holds the engine's files. See viz/export/precompile.py. */

import { loadPyodide } from "./pyodide.mjs"

const pyodide = await loadPyodide()
pyodide.mountNodeFS("/engine", process.cwd())
pyodide.unpackArchive(pyodide.FS.readFile("/engine/packages.zip"), "zip", { extractDir: pyodide.FS.cwd() })
pyodide.pyimport("lsqlab.viz.export.precompile").main("/engine")
