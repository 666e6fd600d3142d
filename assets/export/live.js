/** A host that runs the lessons' Python in a worker, and answers from the table until that is up. */

import { required } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { TableFirst } from "lsqlab/tables/table_first.js"

const startingWords = () => t`Starting Python in your browser…`
const blockedWords = () => t`Python could not start here, perhaps because WebAssembly is blocked. The sliders still work.`
const TOLD = ["describe", "article", "glossary", "contents", "thumbnails", "routes"]

/** The engine's packed text: from the end of this page, or from the script that a site's pages share. @param {string} where */
async function engineText(where) {
  if (where !== "inline")
    return new Promise((lsqlabEngine, onerror) => {
      Object.assign(window, { lsqlabEngine })
      document.head.append(Object.assign(document.createElement("script"), { src: where, onerror }))
    })
  if (document.readyState === "loading") await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve))
  const element = required(document.querySelector('[data-part="engine"]'))
  element.remove()
  return element.textContent
}

export class LiveHost {
  privacy = () => t`Your data stay in this browser.`
  /** @type {import("lsqlab/page/app.js").App} */
  app
  /** @type {Worker | undefined} */
  worker
  /** @type {Promise<boolean> | undefined} */
  waking
  /** @type {Map<number, (reply: any) => void>} */
  waiting = new Map()
  count = 0
  delay = ""
  /** The row that was asked for last. */
  row = undefined

  /** @param {import("lsqlab/export/table.js").TableHost} table @param {any} store @param {string} where */
  constructor(table, store, where) {
    this.table = table
    this.store = store
    this.where = where
    this.engine = new TableFirst(
      () => this.app,
      (request) => this.askEngine(request),
      (request) => table.ofPreset(request),
    )
    // A course page may hold many frames, and a site must fetch its engine: these wait until a control needs it.
    this.eager = where === "inline" && window.parent === window
    this.complete = !this.eager
  }

  /** Call once the first frame is shown. */
  begin() {
    if (this.eager) this.wake()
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
        this.delay = ""
        this.app.root.dataset.engine = up ? "up" : "blocked"
        if (!up || this.app.shell.notice.textContent === startingWords()) this.app.notify(up ? "" : blockedWords())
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
      worker.onmessage = ({ data }) => (data === "up" ? resolve(data) : reject(data))
    })
    worker.onmessage = ({ data }) => {
      const reply = JSON.parse(data)
      this.waiting.get(reply.id)?.(reply)
      this.waiting.delete(reply.id)
    }
    return worker
  }

  /** @param {any} request @returns {Promise<any>} */
  async ask(request) {
    if (TOLD.includes(request.op)) return this.table.ask(request)
    if (!this.worker) {
      const baked = request.preset !== "data" || request.data?.key === this.app.settings.data?.key
      const tabled = await this.table.ask(request)
      if (baked && tabled.exact) return tabled
      if (!this.app.root.dataset.engine) this.app.notify((this.delay = startingWords()))
      if (!(await this.wake())) return tabled
    }
    return this.engine.ask(request)
  }

  /** A row is made a slice at a time, with other requests between, until it is done or another is wanted. @param {any} request */
  async askEngine(request) {
    if (request.op === "row") this.row = request
    let reply
    do
      reply = await new Promise((resolve) => {
        this.waiting.set(++this.count, resolve)
        required(this.worker).postMessage(JSON.stringify({ ...request, id: this.count }))
      })
    while (reply.unfinished && this.row === request)
    return reply
  }
}
