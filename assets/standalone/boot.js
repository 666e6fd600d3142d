// Unpacks an exported page's scripts and starts them. It is a classic script, inlined after assets/tables/container.js.
/* global addModules, unpack */
{
  const addScript = (fields) => document.head.append(Object.assign(document.createElement("script"), fields))
  const run = (src) => new Promise((onload, onerror) => addScript({ src, onload, onerror }))
  const fetched = {}
  Object.assign(window, { lsqlabParts: (parts) => Object.assign(fetched, parts) })

  /** An element of this page once all of it has arrived, or null if there is none. The file may still be coming. */
  function arrived(selector) {
    return new Promise((resolve) => {
      const look = () => {
        const element = document.querySelector(selector)
        if (!element?.nextSibling && document.readyState === "loading") return
        observer.disconnect()
        resolve(element)
      }
      const observer = new MutationObserver(look)
      observer.observe(document.body, { childList: true })
      document.addEventListener("readystatechange", look)
      look()
    })
  }

  /** A part of this page, or of another lesson of its site. Those come as scripts, which a file may load too. */
  async function part(name) {
    const own = await arrived(`[data-part="${name}"]`)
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
    addModules(program.header.modules)
    const [{ start }] = await Promise.all([import("lsqlab/export/start.js"), bokeh])
    await start(settings.header, { part, unpack })
  }

  boot().catch((error) => {
    document.documentElement.classList.remove("scripted")
    console.error(error)
  })
}
