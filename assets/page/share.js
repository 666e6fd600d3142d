/** The Share menu: ways to take the present state elsewhere. */

import { button, dialog, download, dropDown, h, setText } from "lsqlab/page/dom.js"
import { DATA_PRESET, lookOf, subjectOf, valuesOf } from "lsqlab/page/state.js"

/** @typedef {import("lsqlab/page/app.js").App} App */

const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`).replaceAll("&#38;", "&amp;")

/** A dialog of text to copy. @param {App} app @returns {(text: string) => void} replaces the text, and copies it */
function offerText(app, title, advice, ...choices) {
  const area = h("textarea.code", { rows: 8, readonly: true, "aria-label": title })
  const result = h("p.said", { role: "status" })
  dialog(app.shell.element, title, h("p", {}, advice), ...choices, area, result)
  area.focus()
  return (text) => {
    area.value = text
    if (area.matches(":focus")) area.select()
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => setText(result, "Copied."),
        () => setText(result, "Select the text, and copy it with Ctrl-C or ⌘-C."),
      )
  }
}

/** Boxes to tick. `chosen` gives null while they stand as the whole lesson has them. */
function ticks(legend, titles, usual, now, changed) {
  const boxes = Object.keys(titles).map((name) =>
    h("input", { type: "checkbox", value: name, checked: (now ?? usual).includes(name), onchange: changed }),
  )
  const chosen = () => {
    const names = boxes.filter((box) => box.checked).map((box) => box.value)
    return names.length === usual.length && names.every((name) => usual.includes(name)) && !now ? null : names
  }
  return {
    chosen,
    element: h(
      "fieldset",
      {},
      h("legend", {}, legend),
      boxes.map((box) => h("label.switch", {}, box, titles[box.value])),
    ),
  }
}

/** @param {App} app */
function embed(app) {
  const { state } = app
  const screen = app.screenOf(state.lesson)
  const { lesson } = screen
  const { usual, view } = lookOf(state, lesson)
  // A file's folder on this machine means nothing on a course site, and is nobody's business.
  const page = location.protocol === "file:" ? location.pathname.split("/").pop() : location.href.split(/[?#]/)[0]
  const inView = [...new Set(lesson.views[view].layout.join(" ").split(/ +/))]
  const movable = Object.entries(lesson.controls).filter(
    ([name, { kind }]) => kind !== "points" && (state.controls?.includes(name) || screen.movable(name)),
  )
  const update = () => {
    const whole = {
      ...state,
      list: state.list === "contents" ? "steps" : state.list,
      number: state.list === "contents" ? 0 : state.number,
      present: false,
    }
    const pared = { plots: plots.chosen(), controls: controls.chosen() }
    const framed = {
      ...whole,
      ...pared,
      embed: true,
      ...((pared.plots || pared.controls) && state.list !== "slides" && { list: "steps", number: 0, read: false }),
    }
    const fields = {
      framed: page + app.router.address(/** @type {any} */ (framed)),
      whole: page + app.router.address(/** @type {any} */ ({ ...whole, embed: false })),
      title: lesson.headline,
      height: pared.plots?.length === 1 && !framed.number ? "380" : "560",
    }
    offer(app.settings.snippet.replace(/\{(\w+)\}/g, (_, name) => escapeHtml(fields[name])))
  }
  const plotTitles = Object.fromEntries([...new Set([...inView, ...(screen.plots(state) ?? [])])].map((name) => [name, name]))
  const plots = ticks("Plots", plotTitles, inView, screen.plots(state), update)
  const controls = ticks(
    "Controls",
    Object.fromEntries(movable.map(([name, { label }]) => [name, label])),
    usual.tabulate,
    state.controls,
    update,
  )
  const own =
    state.preset === DATA_PRESET
      ? "Your points are not in it: it shows the file given to --data."
      : "It opens on the present state."
  const offer = offerText(
    app,
    "Embed",
    `Paste this into your course page. ${own} For one small figure, tick only what you need.`,
    plots.element,
    controls.element,
  )
  update()
}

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
  const { preset, values, ...look } = app.router.figureKeys({
    ...state,
    values: valuesOf(state, app.library.lesson(state.lesson)),
  })
  const own = preset === DATA_PRESET
  const lines = assignments({
    lesson: state.lesson,
    preset,
    set: values,
    columns: own ? state.data.roles : null,
    ...look,
    caption: "",
  })
  const advice = own ? ` Play it with --data and the same file.${values.points ? " It holds your edited points." : ""}` : ""
  offerText(
    app,
    "Copy this step",
    `Add this to a lecture file that starts with format = 1.${advice}`,
  )(`[[steps]]\n${lines.join("\n")}\n`)
}

/** @param {App} app */
function licences(app) {
  const notices = document.getElementById("lsqlab-licences").textContent
  dialog(app.shell.element, "Licences", h("textarea.code", { rows: 18, readonly: true, "aria-label": "Licences" }, notices))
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
  const drawn = () => app.router.current()?.state !== null
  /** @type {[string, () => any, () => any, string?][]} */
  const items = [
    ["Embed", () => !app.settings.guest, () => embed(app)],
    ["Save picture", drawn, async () => save("png", await screen().figure.png(), "image/png")],
    ["Save as SVG", drawn, async () => save("svg", await screen().figure.svg(), "image/svg+xml"), "save-svg"],
    ["Print", () => app.state.read, () => app.shell.words.print()],
    ["Copy this step", drawn, () => copyStep(app)],
    [
      "Save CSV",
      () => drawn() && app.host.complete && screen().lesson.savesCsv,
      () => fromHost(app, "csv", (text) => save("csv", `\ufeff${text}`, "text/csv")),
    ],
    [
      "Copy as Python",
      () => drawn() && app.host.complete,
      () =>
        fromHost(app, "python", (text) => offerText(app, "Copy as Python", "These lines reproduce the numbers on screen.")(text)),
    ],
    ["Licences", () => document.getElementById("lsqlab-licences"), () => licences(app)],
  ]
  const buttons = items.map(([title, , act, action]) => button(title, act, { "data-action": action }))
  const menu = dropDown("share", root, "Share", buttons)
  menu.addEventListener("click", () => items.forEach(([, offered], i) => (buttons[i].hidden = !offered())), true)
  return menu
}
