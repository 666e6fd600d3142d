// Unpacks an exported page's scripts and starts them. It is a classic script, inlined in the page.
{
  function fromBase64(text) {
    if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text)
    const letters = atob(text)
    const bytes = new Uint8Array(letters.length)
    for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i)
    return bytes
  }

  /** Reverses `pack` in viz/tables/container.py. @returns {Promise<{header: any, body: Uint8Array}>} */
  async function unpack(text) {
    const stream = new Response(fromBase64(text)).body.pipeThrough(new DecompressionStream("gzip"))
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer())
    const end = 4 + new DataView(bytes.buffer).getUint32(0, true)
    return { header: JSON.parse(new TextDecoder().decode(bytes.subarray(4, end))), body: bytes.subarray(end) }
  }

  const addScript = (fields) => document.head.append(Object.assign(document.createElement("script"), fields))
  const run = (src) => new Promise((onload, onerror) => addScript({ src, onload, onerror }))
  const fetched = {}
  Object.assign(window, { lsqlabParts: (parts) => Object.assign(fetched, parts) })

  /** A part of this page, or of another lesson of its site. Those come as scripts, which a file may load too. */
  async function part(name) {
    const own = document.querySelector(`[data-part="${name}"]`)
    if (!own && !fetched[name]) await run(`${name.split("/")[1]}.js`)
    return unpack(own?.textContent ?? fetched[name])
  }

  /** A script with an address is compiled on another thread. A site's policy may allow only an inline one. */
  function runBokeh(bytes) {
    const script = new Blob([bytes], { type: "text/javascript;charset=utf-8" })
    return run(URL.createObjectURL(script)).catch(async () => addScript({ textContent: await script.text() }))
  }

  async function boot() {
    const [program, settings] = await Promise.all([part("program"), part("settings")])
    const bokeh = runBokeh(program.body)
    await new Promise((resolve) => setTimeout(resolve)) // so that its compiling starts before ours
    const address = ([name, text]) => [name, `data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`]
    const imports = Object.fromEntries(Object.entries(program.header.modules).map(address))
    addScript({ type: "importmap", textContent: JSON.stringify({ imports }) })
    const [{ start }] = await Promise.all([import("lsqlab/export/start.js"), bokeh])
    await start(settings.header, { part, unpack })
  }

  boot().catch((error) => {
    document.documentElement.classList.remove("scripted")
    console.error(error)
  })
}
