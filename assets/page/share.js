/** The Share menu: ways to take the present state elsewhere. */

import { button, dialog, h } from "lsqlab/page/dom.js"

const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`).replaceAll("&#38;", "&amp;")

function offerText(app, title, advice, text) {
  const area = h("textarea.code", { rows: 9, readonly: true, "aria-label": title }, text)
  const result = h("p.message", { role: "status" })
  dialog(app.element, title, h("p", {}, advice), area, result)
  area.select()
  Promise.resolve().then(() => navigator.clipboard.writeText(text)).then(
    () => (result.textContent = "Copied."),
    () => (result.textContent = "The text is selected: copy it with Ctrl-C or ⌘-C."),
  )
}

function download(app, name, blob) {
  const href = URL.createObjectURL(blob)
  h("a", { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
  if (window.origin === "null" && window !== top) app.notify("If nothing was saved, this frame blocks downloads: open the page in its own tab.")
}

const dataNote = ({ screen }) =>
  screen.shown.preset === "data" ? "Your points are not in it: it shows the file given to --data, without any dragging." : ""

function embed(app) {
  // A file's folder on this machine means nothing on a course site, and is nobody's business.
  const page = location.protocol === "file:" ? location.pathname.split("/").pop() : location.href.split(/[?#]/)[0]
  const fields = { framed: page + app.fragment(true), whole: page + app.fragment(false), title: app.screen.lesson.headline }
  const snippet = app.settings.snippet.replace(/\{(\w+)\}/g, (_, name) => escapeHtml(fields[name]))
  offerText(app, "Embed", `Paste this into your course page. ${dataNote(app) || "It opens on the present state."}`, snippet)
}

function copyStep(app) {
  const { lesson, preset, values, view, layers } = app.screen.state
  // JSON's values are TOML's too, except that TOML integers stop at 2⁶³.
  const toml = (value) => JSON.stringify(value).replace(/(?<![\d.])\d{16,}(?![\d.])/g, "$&.0")
  const set = Object.entries(values).map(([name, value]) => `${name} = ${toml(value)}`)
  const lines = Object.entries({ lesson, preset, view, layers, caption: "" })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key} = ${toml(value)}`)
  lines.splice(2, 0, `set = { ${set.join(", ")} }`)
  offerText(app, "Copy this step", `Add this to a lecture file that starts with format = 1. ${dataNote(app)}`, `[[steps]]\n${lines.join("\n")}\n`)
}

function licences(app) {
  const notices = document.getElementById("lsqlab-licences").textContent
  dialog(app.element, "Licences", h("textarea.code", { rows: 18, readonly: true, "aria-label": "Licences" }, notices))
}

async function fromHost(app, op, use) {
  const { error, text } = await app.ask({ op, ...app.screen.subject })
  if (error) app.notify(error)
  else use(text)
}

/** @param {import("lsqlab/page/app.js").App} app */
export function shareMenu(app) {
  const file = (extension) => `lsqlab-${app.screen.lesson.name}.${extension}`
  const saveCsv = (text) => download(app, file("csv"), new Blob(["\ufeff", text], { type: "text/csv" }))
  const copyPython = (text) => offerText(app, "Copy as Python", "These lines reproduce the numbers on screen.", text)
  const always = () => true
  const items = [
    ["Embed", () => !app.settings.guest, () => embed(app)],
    ["Save picture", always, async () => download(app, file("png"), await app.screen.figure.png())],
    ["Copy this step", always, () => copyStep(app)],
    ["Save CSV", () => app.host.complete && "data" in app.screen.lesson.presets, () => fromHost(app, "csv", saveCsv)],
    ["Copy as Python", () => app.host.complete, () => fromHost(app, "python", copyPython)],
    ["Licences", () => document.getElementById("lsqlab-licences"), () => licences(app)],
  ]
  const list = h("div.menu", { onclick: () => (menu.open = false) })
  const refill = () => list.replaceChildren(...items.filter(([, offered]) => offered()).map(([title, , act]) => button(title, act)))
  const menu = h("details.share", {}, h("summary", { onclick: refill }, "Share"), list)
  menu.addEventListener("keydown", (event) => event.key === "Escape" && (menu.open = false))
  app.element.addEventListener("pointerdown", (event) => menu.contains(event.target) || (menu.open = false))
  return menu
}
