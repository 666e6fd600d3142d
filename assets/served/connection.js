/** What a page does when it loses its server. */

import { t } from "lsqlab/page/say.js"

const POLL_MS = 1000

/** Say so, and reload once the server is back: the page keeps its state and data through that. @param {any} app */
export async function recover(app) {
  app.disconnected(t`The connection to the server was lost. This page will come back by itself.`)
  const isBack = () =>
    fetch("static/js/bokeh.min.js", { method: "HEAD", cache: "no-store" }).then(
      (reply) => reply.ok,
      () => false,
    )
  do await new Promise((resolve) => setTimeout(resolve, POLL_MS * (1 + Math.random())))
  while (!(await isBack()))
  location.reload()
}

/** @param {any} view a Panel component's @param {() => void} lost called at most once */
export function whenLost(view, lost) {
  new Promise((resolve) => view.model.document.on_event("connection_lost", resolve)).then(lost)
}
