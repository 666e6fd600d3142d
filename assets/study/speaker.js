/** The speaker's window: this slide's notes, the next slide and a clock. This page draws it, so it needs no server. */

import { button, h, setText } from "lsqlab/page/dom.js"
import { ARROWS, CLICKER } from "lsqlab/page/keys.js"
import { t } from "lsqlab/page/say.js"
import { recall, remember } from "lsqlab/page/storage.js"
import { build, fillSlots, plainText, useFont } from "lsqlab/page/words.js"
import { Handout } from "lsqlab/study/handout.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

const NAME = "lsqlab-notes"
/** A page that leaves the window open keeps the start of its clock under this key. */
const KEY = `speaker-clock:${location.pathname}`
const LONGEST_RELOAD_MS = 20_000
/** A browser takes each load of a file for another site, which may not touch the last one's window. */
const OUTLASTS_RELOAD = location.protocol !== "file:"

/** @param {number} ms @returns {string} such as 12:05 */
function minutesAndSeconds(ms) {
  const seconds = Math.floor(ms / 1000)
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`
}

/** The window of that name, or a new one. Whatever it showed is unloaded first, with its timers. */
async function emptyWindow() {
  const opened = window.open("", NAME, "popup,width=1000,height=620")
  const isEmpty = () => {
    try {
      return opened?.document.body?.childElementCount === 0
    } catch {
      return false
    }
  }
  if (opened && !isEmpty()) opened.location.replace("about:blank")
  while (opened?.closed === false && !isEmpty()) await new Promise((done) => setTimeout(done, 20))
  return opened?.closed === false ? opened : null
}

export class Speaker {
  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    this.app = app
    /** @type {Protocol.Notes | undefined} */
    this.notes = undefined
    /** @type {Window | null} */
    this.window = null
    this.started = 0
    this.button = button(t`Notes`, () => this.open(), { hidden: true, title: t`Open the speaker's notes in a second window` })
    this.place = h("h1")
    this.text = h("section.card.notes", { tabindex: 0, "aria-label": t`Notes` })
    this.upNext = h("h2")
    this.next = h("div.preview")
    this.root = h("div.lsqlab")
    /** The step whose notes are on show. @type {Protocol.Step | undefined} */
    this.step = undefined
    /** @type {Handout | undefined} */
    this.drawing = undefined
    addEventListener("pagehide", () => this.leave())
  }

  /** Only a page that has been given notes offers the window. @param {Protocol.Notes} notes */
  use(notes) {
    this.notes = notes
    this.button.hidden = false
    this.step = undefined
    if (this.window?.closed === false) useFont(this.root, notes.font)
    else this.resume()
    this.show(this.app.state)
  }

  /** A reload looks like leaving for good, so the window waits a while, and then closes itself. */
  leave() {
    const opened = this.window
    if (opened?.closed !== false) return
    if (!remember(KEY, String(this.started), "sessionStorage") || !OUTLASTS_RELOAD) return opened.close()
    this.root.inert = true
    // This page's functions end with it, so the timer must be the window's own.
    this.root.append(h("script", {}, `setTimeout(close, ${LONGEST_RELOAD_MS})`))
  }

  /** Take up the window that was open before a reload. It stays where the speaker put it, and its clock runs on. */
  resume() {
    const started = Number(recall(KEY, "sessionStorage"))
    if (!started) return
    remember(KEY, null, "sessionStorage")
    this.started = started
    if (OUTLASTS_RELOAD) this.open(true)
  }

  async open(resuming = false) {
    const { app } = this
    if (this.window?.closed === false) return this.window.focus()
    const opened = await emptyWindow()
    if (opened) this.fill(opened)
    else if (!resuming) app.notify(t`The browser has blocked the second window. Allow pop-ups for this page, and try again.`)
  }

  /** @param {Window} opened */
  fill(opened) {
    const { app, notes } = this
    this.window = opened
    const [elapsed, now] = [h("b", { role: "timer" }), h("span")]
    const tick = () => {
      setText(elapsed, minutesAndSeconds(Date.now() - this.started))
      setText(now, new Date().toLocaleTimeString([], { timeStyle: "short" }))
    }
    const restart = () => {
      this.started = Date.now()
      tick()
    }
    const moves = [
      button(t`‹ Back`, () => app.router.advance(-1)),
      button(t`Next ›`, () => app.router.advance(1), { class: "primary" }),
    ]
    const clock = h("div.clock", {}, elapsed, button(t`Restart`, restart), now)
    const page = h(
      "main.app.speaker",
      {},
      this.place,
      clock,
      this.text,
      h("aside", {}, this.upNext, this.next),
      h("nav", {}, moves),
    )
    this.root = h("div.lsqlab", {}, h("style", {}, app.settings.styles), page)
    opened.document.title = t`Notes`
    opened.document.documentElement.lang = document.documentElement.lang
    opened.document.body.style.margin = "0"
    opened.document.body.replaceChildren(this.root)
    opened.addEventListener("keydown", (event) => {
      const onButton = event.key === " " && opened.document.activeElement?.matches("button:focus-visible")
      const move = CLICKER[event.key] ?? ARROWS[event.key]
      if (!move || onButton || event.ctrlKey || event.metaKey || event.altKey) return
      event.preventDefault()
      app.router.advance(move)
    })
    // After a click, Space must still go on, and not press that button again.
    page.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault())
    opened.setInterval(tick, 500)
    this.started ||= Date.now()
    tick()
    if (notes) this.use(notes)
  }

  /** On a detour from the lecture, it keeps the slide that was left. @param {State} state @param {Protocol.Frame} [frame] */
  show(state, frame) {
    const { app, notes } = this
    const steps = app.settings.lecture?.steps ?? []
    const number = Math.max(state.slide, 1)
    const step = steps[number - 1]
    if (this.window?.closed !== false || !notes || !step) return
    const slides = { ...state, list: /** @type {const} */ ("slides") }
    const numbersOf = (each) => app.answersOf(slides).variant(each).readouts
    const here = state.list === "slides" && state.number === number
    this.root.dataset.theme = app.root.dataset.theme
    if (step !== this.step) {
      const words = notes.steps[number - 1] ?? []
      setText(this.place, [`${number} / ${steps.length}`, plainText(step.title)].filter(Boolean).join(" · "))
      this.text.replaceChildren(...(words.length ? build(words) : [h("p.muted", {}, t`This slide has no notes.`)]))
      this.text.scrollTop = 0
      fillSlots(this.text, numbersOf(step))
      this.preview(steps[number], slides)
      if (steps[number]) fillSlots(this.next, numbersOf(steps[number]))
      this.step = step
    }
    if (frame && here && step.state) fillSlots(this.text, { ...numbersOf(step), ...frame.readouts })
    let clicks = 0
    for (let on = here && app.router.withinStep(1, state); on; on = app.router.withinStep(1, on)) clicks++
    const after = steps[number] ? t`Next slide` : t`This is the last slide.`
    setText(this.upNext, clicks ? `${after} · ${t`Clicks left on this one: ${clicks}`}` : after)
  }

  /** A slide's words, and a still of its figure. @param {Protocol.Step | undefined} step @param {State} state */
  preview(step, state) {
    this.drawing?.stop()
    if (!step) return this.next.replaceChildren()
    const title = step.title.length > 0 && h("h3", {}, build(step.title))
    const choices = step.answer?.choices.map((choice) => h("li", {}, build(choice)))
    const element = h(
      "div.card",
      { inert: true },
      title,
      h("div.text", {}, build(step.text), h("ol", {}, choices)),
      h("p", {}, build(step.caption)),
    )
    this.next.replaceChildren(element)
    this.drawing = new Handout(this.app, state, [{ step, element }])
    this.drawing.draw()
  }
}
