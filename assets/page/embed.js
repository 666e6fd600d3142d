/** Share → Embed: a snippet of HTML that shows the present state in a course page. */

import { print } from "lsqlab/page/address.js"
import { fill, h, setText } from "lsqlab/page/dom.js"
import { DATA_PRESET, lookOf } from "lsqlab/page/figure_state.js"
import { offerText } from "lsqlab/page/offer_text.js"
import { t } from "lsqlab/page/say.js"

/** @typedef {import("lsqlab/page/app.js").App} App */

const THIS_COMPUTER = /^(.*\.)?localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/

const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`).replaceAll("&#38;", "&amp;")

/** A page's address without its fragment, if another computer could open it. @param {string} text @returns {string} or empty */
function onTheWeb(text) {
  if (!URL.canParse(text)) return ""
  const { protocol, hostname, origin, pathname, search } = new URL(text)
  return /^https?:$/.test(protocol) && !THIS_COMPUTER.test(hostname) ? origin + pathname + search : ""
}

/** How to give the page an address that students can open. @param {App} app */
function howToPublish({ settings, state }) {
  const exported = "engine" in settings
  if (exported)
    return [
      h(
        "p",
        {},
        t`Students cannot open a page on your computer. Put this file on a web site, or in your course site's files, and paste its address below.`,
      ),
    ]
  return [
    h("p", {}, t`Students cannot reach a server that runs on your computer alone. Write the lesson as a file:`),
    h("pre", {}, h("code", {}, `lsqlab export ${state.lesson} --live -o ${state.lesson}.html`)),
    h(
      "p",
      {},
      t`Add any --lecture, --data or --lesson-dir that you gave the server. Then put that file on a web site, or in your course site's files, and paste its address below.`,
    ),
  ]
}

const notesWarning = () =>
  h(
    "p",
    {},
    h(
      "b",
      {},
      t`This file holds your speaker's notes, and anyone who has it can read them. For students, export it again without --notes.`,
    ),
  )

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
export function embed(app) {
  const { state } = app
  const screen = app.screenOf(state.lesson)
  const { lesson } = screen
  const { usual, view } = lookOf(state, lesson)
  const here = onTheWeb(location.href.split("?")[0])
  const address = h("input", { type: "text", inputmode: "url", value: here, placeholder: "https://", oninput: () => update() })
  const problem = h("small", { role: "status" })
  const inView = [...new Set(lesson.views[view].layout.join(" ").split(/ +/))]
  const movable = Object.entries(lesson.controls).filter(
    ([name, { kind }]) => kind !== "points" && (state.controls?.includes(name) || screen.movable(name)),
  )
  const update = () => {
    const page = onTheWeb(address.value)
    setText(problem, page || !address.value ? "" : t`Give a whole address that starts with https:// and is not on your computer.`)
    for (const choice of [plots, controls]) choice.element.hidden = !page
    if (!page) return offer("")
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
      framed: page + print(/** @type {any} */ (framed), app.course),
      whole: page + print({ ...whole, embed: false }, app.course),
      title: (state.list === "slides" && state.number && app.settings.lecture?.title) || lesson.headline,
      height: pared.plots?.length === 1 && !framed.number ? "380" : "560",
    }
    offer(app.settings.snippet.replace(/\{(\w+)\}/g, (_, name) => escapeHtml(fields[name])))
  }
  const titleOf = ({ title, about }) => fill(title, screen.figure.shown?.frame.readouts ?? {}) || about
  const offered = [...new Set([...inView, ...(screen.plots(state) ?? [])])].filter((name) => name in lesson.plots)
  const plotTitles = Object.fromEntries(offered.map((name) => [name, titleOf(lesson.plots[name])]))
  const plots = ticks(t`Plots`, plotTitles, inView, screen.plots(state), update)
  const controls = ticks(
    t`Controls`,
    Object.fromEntries(movable.map(([name, { label }]) => [name, label])),
    usual.tabulate,
    state.controls,
    update,
  )
  const own =
    state.preset === DATA_PRESET
      ? t`Your points are not in it: it shows the file given to --data.`
      : t`It opens on the present state.`
  const offer = offerText(
    app,
    t`Embed`,
    t`This makes a snippet of HTML to paste into your course page. ${own} For one small figure, tick only what you need.`,
    "engine" in app.settings && app.shell.speaker.notes ? notesWarning() : [],
    here ? [] : howToPublish(app),
    h("div.published", {}, h("label.published", {}, t`Address of the page`, address), problem),
    plots.element,
    controls.element,
  )
  update()
  if (!here) address.focus({ preventScroll: true })
}
