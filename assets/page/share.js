/** The Share menu: ways to take the present state elsewhere. */

import { button, dialog, download, dropDown, h } from "lsqlab/page/dom.js"
import { embed } from "lsqlab/page/embed.js"
import { DATA_PRESET, subjectOf, valuesOf } from "lsqlab/page/figure_state.js"
import { offerText } from "lsqlab/page/offer_text.js"
import { t } from "lsqlab/page/say.js"

/** @typedef {import("lsqlab/page/app.js").App} App */

/** JSON's values are TOML's too, except for tables, and that TOML's integers stop at 2⁶³. */
function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`
  if (typeof value === "object") return `{ ${assignments(value).join(", ")} }`
  return typeof value === "number" ? String(value).replace(/^-?\d{16,}$/, "$&.0") : JSON.stringify(value)
}

const assignments = (table) => Object.entries(table).flatMap(([key, value]) => (value == null ? [] : `${key} = ${toml(value)}`))

/** @param {App} app */
function copyStep(app) {
  const { state } = app
  const { preset, values, ...look } = app.course.figureKeys({
    ...state,
    values: valuesOf(state, app.library.lesson(state.lesson)),
  })
  const own = preset === DATA_PRESET
  const lines = assignments({
    lesson: state.lesson,
    preset,
    set: values,
    columns: own ? state.data?.roles : null,
    ...look,
    caption: "",
  })
  const advice = own ? [t`Play it with --data and the same file.`, values.points && t`It holds your edited points.`] : []
  offerText(
    app,
    t`Copy this step`,
    [t`Add this to a lecture file that starts with format = 1.`, ...advice].filter(Boolean).join(" "),
  )(`[[steps]]\n${lines.join("\n")}\n`)
}

/** @param {App} app */
function licences(app) {
  const notices = document.getElementById("lsqlab-licences")?.textContent
  dialog(app.shell.element, t`Licences`, h("textarea.code", { rows: 18, readonly: true, "aria-label": t`Licences` }, notices))
}

/** @param {App} app */
async function fromHost(app, op, use) {
  const { error, text } = await app.ask({ op, ...subjectOf(app.state, app.library.lesson(app.state.lesson)) })
  if (error) app.notify(error)
  else use(text)
}

/** @param {App} app @param {HTMLElement} root */
export function shareMenu(app, root) {
  const screen = () => app.screenOf(app.state.lesson)
  const save = (extension, content, type) =>
    download(`lsqlab-${app.state.lesson}.${extension}`, new Blob([content], { type }), (words) => app.notify(words))
  const drawn = () => app.course.current(app.state)?.state !== null
  /** @type {[string, () => any, () => any, string?][]} */
  const items = [
    [t`Embed`, () => !app.settings.guest, () => embed(app)],
    [t`Save picture`, drawn, async () => save("png", await screen().figure.png(), "image/png")],
    [t`Save as SVG`, drawn, async () => save("svg", await screen().figure.svg(), "image/svg+xml"), "save-svg"],
    [t`Print`, () => app.state.read, () => app.shell.words.print()],
    [t`Copy this step`, drawn, () => copyStep(app)],
    [
      t`Save CSV`,
      () => drawn() && app.host.complete && screen().lesson.savesCsv,
      () => fromHost(app, "csv", (text) => save("csv", `\ufeff${text}`, "text/csv")),
    ],
    [
      t`Copy as Python`,
      () => drawn() && app.host.complete,
      () =>
        fromHost(app, "python", (text) =>
          offerText(app, t`Copy as Python`, t`These lines reproduce the numbers on screen.`)(text),
        ),
    ],
    [t`Licences`, () => document.getElementById("lsqlab-licences"), () => licences(app)],
  ]
  const buttons = items.map(([title, , act, action]) => button(title, act, { "data-action": action }))
  const menu = dropDown(
    "share",
    root,
    t`Share`,
    buttons,
    app.settings.wording.byModel && h("small", {}, t`A language model translated this page.`),
  )
  menu.addEventListener("click", () => items.forEach(([, offered], i) => (buttons[i].hidden = !offered())), true)
  return menu
}
