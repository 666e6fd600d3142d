/** The browser's side of a Panel component that shows the page: a `view`, or the whole under `panel serve`. */

import { App } from "lsqlab/page/app.js"
import { required } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { Channel, privacy } from "lsqlab/served/channel.js"
import { recover, whenLost } from "lsqlab/served/connection.js"
import { TableFirst } from "lsqlab/tables/table_first.js"

/** An element and all that hold it, through shadow roots. @param {any} element @returns {HTMLElement[]} */
const ancestry = (element) => (element ? [element, ...ancestry(element.parentElement ?? element.getRootNode().host)] : [])

/** Templates and notebooks name their themes in many ways, but each paints a background. @param {HTMLElement} element */
function themeBehind(element) {
  const pen = required(new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }))
  for (const colour of [
    "Canvas",
    ...ancestry(element)
      .reverse()
      .map((each) => getComputedStyle(each).backgroundColor),
  ]) {
    pen.fillStyle = colour
    pen.fillRect(0, 0, 1, 1)
  }
  const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data
  return 0.3 * red + 0.6 * green + 0.1 * blue < 128 ? "dark" : "light"
}

/** Fit in with the page that holds a view. @param {App} app @param {import("lsqlab/served/channel.js").Component} component */
function settleIn(app, { model, el }) {
  const follow = () => el.isConnected && app.setTheme(themeBehind(el))
  const themes = new MutationObserver(follow)
  for (const each of [document.documentElement, document.body]) themes.observe(each, { attributes: true })
  // A view may be built before it is put in the page. It gets a size once it is there.
  const arrival = new ResizeObserver(follow)
  arrival.observe(el)
  model.on("remove", () => [themes, arrival].forEach((each) => each.disconnect()))
  // JupyterLab cannot see that a box in a shadow root has the focus, and would take its keys as commands.
  const outermostHost = () => ancestry(el).find((each) => each.getRootNode() === document)
  el.addEventListener("focusin", () => outermostHost()?.setAttribute("data-lm-suppress-shortcuts", "true"))
  follow()
}

/**
 * The page's scripts hold one wording, so a view with another gets a copy of them. Panel loads them with es-module-shims.
 * Bokeh must be tuned only once, so that script stays shared.
 * @param {string} key @returns {Promise<typeof mount>}
 */
async function copyOfMount(key) {
  const { importShim } = /** @type {any} */ (window)
  const { imports } = importShim.getImportMap()
  const renamed = (text) => text.replace(/(^|")lsqlab\/(?!plot\/tuning)/g, `$1lsqlab-${key}/`)
  const copy = (name) => `data:text/javascript;base64,${btoa(`${renamed(atob(imports[name].split(",")[1]))}// ${key}`)}`
  const names = Object.keys(imports).filter((name) => name.startsWith("lsqlab/") && !(renamed(name) in imports))
  importShim.addImportMap({ imports: Object.fromEntries(names.map((name) => [renamed(name), copy(name)])) })
  return (await importShim(renamed("lsqlab/served/component.js"))).mount
}

/** @param {import("lsqlab/served/channel.js").Component} component */
export async function render(component) {
  const settings = JSON.parse(component.model.settings)
  const start = settings.wording.key ? await copyOfMount(settings.wording.key) : mount
  start(component, settings)
}

/** @param {import("lsqlab/served/channel.js").Component} component @param {Protocol.Settings} settings */
export function mount(component, settings) {
  const { model, el, view } = component
  const channel = new Channel(model, (reply) => app.pushed(reply))
  // Python holds a view's state, and its watchers must see every change, so a view asks for each frame.
  const host = settings.guest
    ? channel
    : new TableFirst(
        () => app,
        (request) => channel.ask(request),
      )
  const app = new App(el, { complete: true, privacy, ask: (request) => host.ask(request) }, settings)
  document.getElementById("lsqlab-waiting")?.remove()
  if (settings.guest) settleIn(app, component)
  whenLost(view, () => (settings.guest ? app.disconnected(t`The connection to Python was lost. Reload the page.`) : recover(app)))
  app.start()
}
