/** The Panel component's browser side: the shared page, with the server as its host. */

import { App } from "lsqlab/page/app.js"

const POLL_MS = 1000

/** Wait for the server to come back, then reload. The address and the carried data restore the state. */
async function reconnect(app) {
  if (app.settings.guest) return app.notify("The connection to Python was lost. Reload the page.")
  app.notify("The connection to the server was lost. This page will come back by itself.")
  app.address.write(app.screen?.shown ? app.fragment() : location.hash)
  const probe = [...document.scripts].find((script) => script.src.includes("/bokeh.")).src
  do await new Promise((resolve) => setTimeout(resolve, POLL_MS * (1 + Math.random())))
  while (!(await fetch(probe, { method: "HEAD", cache: "no-store" }).then((reply) => reply.ok, () => false)))
  await app.leave()
}

export function render({ model, el, view }) {
  const waiting = new Map()
  let count = 0
  const host = {
    complete: true,
    privacy: "Your data go to the server that runs this page, and are forgotten when you leave.",
    ask: (request) =>
      new Promise((resolve) => {
        // Views of one component all hear every reply, so a ticket must not look like another view's.
        const id = ticket + ++count
        waiting.set(id, resolve)
        model.send_msg(JSON.stringify({ ...request, id }))
      }),
  }
  const ticket = Math.floor(Math.random() * 1e6) * 1e9
  const app = new App(el, host, JSON.parse(model.settings))
  document.getElementById("lsqlab-waiting")?.remove()

  model.on("msg:custom", (text) => {
    const reply = JSON.parse(text)
    if (waiting.has(reply.id)) waiting.get(reply.id)(reply)
    else if (!("id" in reply)) app.screen?.pushed(reply)
    waiting.delete(reply.id)
  })
  let lost = false
  view.model.document.on_event("connection_lost", () => lost || (lost = reconnect(app)))
  app.start()
}
