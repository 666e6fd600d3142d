/** The engine's worker: Pyodide, started from bytes that the page carries, running viz/protocol/host.py. */

const HOME = "https://engine.invalid/"

/** @param {Record<string, Uint8Array>} files */
async function start(files) {
  // Pyodide fetches its parts by address. Answer from memory, so that nothing reaches the network.
  self.fetch = async (address) => {
    const name = String(address).replace(HOME, "")
    return new Response(/** @type {BodyInit} */ (files[name]), {
      status: name in files ? 200 : 404,
      headers: { "Content-Type": "application/wasm" },
    })
  }
  await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)) // if this is blocked, Pyodide would hang
  const text = (name) => new TextDecoder().decode(files[name])
  const load = (name) => import(`data:text/javascript;charset=utf-8,${encodeURIComponent(text(name))}`)
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")])
  const pyodide = await loadPyodide({ indexURL: HOME, createPyodideModule, lockFileContents: text("pyodide-lock.json") })
  pyodide.unpackArchive(files["packages.zip"].slice(), "zip", { extractDir: pyodide.FS.cwd() })
  if (files["own.zip"]) {
    pyodide.unpackArchive(files["own.zip"].slice(), "zip", { extractDir: "/own" })
    pyodide.pyimport("lsqlab.viz.lessons").add_all("/own")
  }
  const given =
    files["data.npz"] && pyodide.pyimport("lsqlab.viz.protocol.source").Source.thawed(pyodide.toPy(files["data.npz"].slice()))
  return pyodide.pyimport("lsqlab.viz.tables.rows").RowHost(given).answer_text
}

self.onmessage = async ({ data: files }) => {
  try {
    const answer = await start(files)
    self.onmessage = ({ data: request }) => postMessage(answer(request))
    postMessage("up")
  } catch (error) {
    console.warn(error)
    postMessage("failed")
  }
}
