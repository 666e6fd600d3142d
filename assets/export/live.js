/** A host that runs the lessons' Python in a worker, and answers from the table until that is up. */

import { same } from "lsqlab/page/dom.js"

const STARTING = "Starting Python in your browser…"
const BLOCKED = "Python could not start here, perhaps because WebAssembly is blocked. The sliders still work."

/** The engine's packed text: from the end of this page, or from the script that a site's pages share. */
async function engineText(where) {
  if (where !== "inline")
    return new Promise((resolve, reject) => {
      window.lsqlabEngine = resolve
      document.head.append(Object.assign(document.createElement("script"), { src: where, onerror: reject }))
    })
  if (document.readyState === "loading") await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve))
  const element = document.querySelector('[data-part="engine"]')
  element.remove()
  return element.textContent
}

export class LiveHost {
  privacy = "Your data stay in this browser."

  /** @param {import("lsqlab/export/table.js").TableHost} table @param {any} store @param {string} where */
  constructor(table, store, where) {
    Object.assign(this, { table, store, where, waiting: new Map(), count: 0 })
    // A site fetches its engine when a control first needs it, so those controls must be there to touch.
    this.complete = where !== "inline"
  }

  begin() {
    if (this.where === "inline") this.wake()
  }

  /** Start the engine, once. @returns {Promise<boolean>} whether it came up */
  wake() {
    return (this.waking ??= this.startWorker()
      .then(
        (worker) => Boolean((this.worker = worker)),
        () => false,
      )
      .then((up) => {
        this.complete = up
        this.app.root.dataset.engine = up ? "up" : "blocked"
        if (!up || this.app.shell.notice.textContent === STARTING) this.app.notify(up ? "" : BLOCKED)
        this.app.refresh()
        return up
      }))
  }

  async startWorker() {
    const { header, body } = await this.store.unpack(await engineText(this.where))
    const files = {}
    let start = 0
    for (const [name, size] of Object.entries(header.sizes)) files[name] = body.subarray(start, (start += size))
    const code = encodeURIComponent(new TextDecoder().decode(files["worker.js"]))
    const worker = new Worker(`data:text/javascript;charset=utf-8,${code}`, { type: "module" })
    worker.postMessage(files, [body.buffer])
    await new Promise((resolve, reject) => {
      worker.onerror = reject
      worker.onmessage = ({ data }) => (data === "up" ? resolve() : reject(data))
    })
    worker.onmessage = ({ data }) => {
      const reply = JSON.parse(data)
      this.waiting.get(reply.id)(reply)
      this.waiting.delete(reply.id)
    }
    return worker
  }

  async ask(request) {
    if (["describe", "article", "glossary", "contents"].includes(request.op)) return this.table.ask(request)
    if (!this.worker) {
      const { data } = this.app.settings
      const baked = request.preset !== "data" || same(request.data, data && { key: data.key, roles: data.roles })
      const tabled = await this.table.ask(request)
      if (baked && (tabled.exact || (tabled.error && request.op === "frame"))) return tabled
      if (!this.app.root.dataset.engine) this.app.notify(STARTING)
      if (!(await this.wake())) return tabled
    }
    return new Promise((resolve) => {
      this.waiting.set(++this.count, resolve)
      this.worker.postMessage(JSON.stringify({ ...request, id: this.count }))
    })
  }
}
