/** Starts the page of `lsqlab serve`. Plain requests answer it until Panel is loaded and its socket is open. */

import { App } from "lsqlab/page/app.js"
import { required, same } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { useFont } from "lsqlab/page/words.js"
import { Channel, privacy } from "lsqlab/served/channel.js"
import { recover, whenLost } from "lsqlab/served/connection.js"
import { fetchNotes, takeSecret } from "lsqlab/served/notes.js"
import { unpack } from "lsqlab/tables/container.js"
import { tableOf } from "lsqlab/tables/table.js"
import { TableFirst } from "lsqlab/tables/table_first.js"

/** @param {string} body @returns {Promise<any>} */
async function post(body) {
  const reply = await fetch("ask", { method: "POST", body, referrerPolicy: "same-origin" })
  if (!reply.ok) throw new Error(t`The server answered ${reply.status}.`)
  return reply.json()
}

/** @param {string} src */
const load = (src) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, async: false, onload, onerror })),
  )

/** Bokeh is the larger download, so the page asks for its settings meanwhile. */
const bokehLoaded = () =>
  "Bokeh" in window ||
  new Promise((onload, onerror) => Object.assign(required(document.getElementById("lsqlab-bokeh")), { onload, onerror }))

class ServerHost {
  complete = true
  privacy = privacy
  mistake = ""
  /** @type {Channel | undefined} */
  channel
  /** @type {Promise<Channel> | undefined} */
  connecting
  /** @type {any} */
  app

  tables = new TableFirst(
    () => this.app,
    (request) => this.askServer(request),
    (request) => this.fetchTable(request),
  )

  /** @param {any} request */
  ask(request) {
    return this.tables.ask(request)
  }

  /** @param {{lesson: string, preset: string}} request */
  async fetchTable({ lesson, preset }) {
    const address = `tables/${this.app.settings.tables}/${lesson}/${encodeURIComponent(preset)}`
    const reply = await fetch(address, { priority: "low" })
    return reply.status === 200 ? tableOf(await unpack(await reply.arrayBuffer())) : null
  }

  /** @param {any} request */
  async askServer(request) {
    if (!this.channel && !["read", "row"].includes(request.op)) {
      const reply = await post(JSON.stringify(request)).catch(() => null)
      if (reply) return reply
    }
    return (this.channel ?? (await this.connect())).ask(request)
  }

  /** Open the socket, once. @returns {Promise<Channel>} */
  connect() {
    return (this.connecting ??= new Promise((resolve) => {
      addEventListener("lsqlab-channel", (event) => resolve(this.adopt(/** @type {CustomEvent} */ (event).detail)), {
        once: true,
      })
      const { scripts, session } = JSON.parse(required(document.getElementById("lsqlab-socket")).textContent)
      Promise.all(scripts.map(load))
        .then(() => Bokeh.embed.embed_items({}, [session]))
        .catch(() => recover(this.app))
    }))
  }

  /** @param {import("lsqlab/served/channel.js").Component} component */
  adopt({ model, view }) {
    whenLost(view, () => recover(this.app))
    this.channel = new Channel(model, (news) => this.hear(news))
    // A file may have been saved while the socket was opening.
    if ("edition" in this.app.settings) this.channel.ask({ op: "news" }).then((news) => this.hear(news))
    document.documentElement.dataset.socket = "open"
    return this.channel
  }

  /** @param {{lecture: any, mistake: string, edition: string}} news as `Watcher` in viz/server/watcher.py gives it */
  async hear({ lecture, mistake, edition }) {
    if (edition !== this.app.settings.edition) return location.reload()
    if (!same(lecture, this.app.settings.lecture)) {
      post("").then(({ font }) => useFont(this.app.root, font)) // its formulas may use other signs
      await this.app.replaceLecture(lecture)
    }
    fetchNotes(this.app)
    if (mistake !== this.mistake) this.app.shell.keepNotice(mistake)
    if (this.mistake && !mistake) this.app.notify(lecture?.warnings[0] ?? "")
    this.mistake = mistake
  }
}

async function start() {
  takeSecret()
  const host = new ServerHost()
  const [settings] = await Promise.all([post(""), bokehLoaded()])
  host.app = new App(required(document.getElementById("lsqlab")), host, settings)
  document.getElementById("lsqlab-waiting")?.remove()
  addEventListener("hashchange", () => takeSecret() && fetchNotes(host.app))
  await host.app.start()
  fetchNotes(host.app)
  await new Promise((resolve) => setTimeout(resolve, 200))
  await host.connect()
}

start()
