/** The browser's side of a Panel component that shows the page: a `view`, or the whole under `panel serve`. */

import { App } from "lsqlab/page/app.js"
import { Channel, PRIVACY } from "lsqlab/served/channel.js"
import { recover, whenLost } from "lsqlab/served/connection.js"

/** @param {import("lsqlab/served/channel.js").Component} component */
export function render({ model, el, view }) {
  const settings = JSON.parse(model.settings)
  const channel = new Channel(model, (reply) => app.pushed(reply))
  const app = new App(el, { complete: true, privacy: PRIVACY, ask: (request) => channel.ask(request) }, settings)
  document.getElementById("lsqlab-waiting")?.remove()
  whenLost(view, () => (settings.guest ? app.disconnected("The connection to Python was lost. Reload the page.") : recover(app)))
  app.start()
}
