/** Lays the page out for a state: the bar on top, the words, the figure, the steps, and notices. */

import { button, h, setText } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { StepBar } from "lsqlab/page/steps.js"
import { Theme } from "lsqlab/page/theme.js"
import { TopBar } from "lsqlab/page/top.js"
import { useFont } from "lsqlab/page/words.js"
import { link } from "lsqlab/plot/linking.js"
import { Article } from "lsqlab/study/article.js"
import { Card } from "lsqlab/study/card.js"
import { Contents } from "lsqlab/study/contents.js"
import { Glossary } from "lsqlab/study/glossary.js"
import { HomeworkBar } from "lsqlab/study/homework_bar.js"
import { Speaker } from "lsqlab/study/speaker.js"
import { endingTitle } from "lsqlab/study/route_ending.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

/** @param {State} state @param {Protocol.Step} [step] */
function layoutOf({ list, read }, step) {
  if (list === "contents") return "contents"
  if (read) return "read"
  if (step && !step.state) return "words"
  return step && (step.text.length || step.derivation.length || step.answer || step.explain.length) ? "slide" : "explore"
}

export class Shell {
  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    const { guest, fill, styles } = app.settings
    this.app = app
    this.element = h("div.app")
    this.element.classList.toggle("guest", Boolean(guest))
    // A course site puts its own heading above the frame, so the frame's foot may be out of sight.
    const framed = Boolean(app.settings.scorm || (app.settings.lecture && window !== top))
    this.element.classList.toggle("in-course-site", framed)
    this.root = h("div.lsqlab", { "data-fill": Boolean(fill) }, h("style", {}, styles), this.element)
    this.fontLoaded = useFont(this.root, app.settings.font)
    this.theme = new Theme(app, this.root)
    this.glossary = new Glossary(app, this.element)
    this.speaker = new Speaker(app)
    this.top = new TopBar(app, this)
    this.bar = new StepBar(app, this.element)
    this.homework = new HomeworkBar(app)
    this.notice = h("span", { role: "alert" })
    this.wordsSlot = h("div.words")
    this.figureSlot = h("div.figure-slot")
    this.body = h(guest ? "div.body" : "main.body", {}, this.wordsSlot, this.figureSlot, this.bar.element)
    const dismiss = button("×", () => setText(this.notice, ""), { "aria-label": t`Dismiss` })
    const leave = button(t`Exit`, () => app.store.change({ present: false }), { class: "leave" })
    this.noticeBox = h("div.notice", {}, this.notice, dismiss)
    this.element.append(this.top.element, this.noticeBox, this.homework.element, this.body, leave)
    /** The words on show: an article, the contents or one slide's card. */
    this.words = undefined
    this.wordsKey = []
    this.lost = ""
    this.standing = ""
    /** How far down the contents were left. */
    this.contentsScroll = 0
    this.outlasting = false
    this.pressed = false
    link(this.element)
    const share = () => app.hand || app.screens.get(app.state.lesson)?.shareFirstScreen()
    new ResizeObserver(() => requestAnimationFrame(share)).observe(this.top.element)
    this.theme.apply()
    this.element.addEventListener("pointerdown", () => (this.pressed = true), true)
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.pressed = false), true)
    document.addEventListener(
      "fullscreenchange",
      () => document.fullscreenElement || (app.state.present && app.store.change({ present: false })),
    )
  }

  notify(sentence, aboutNextChange = false) {
    this.outlasting = aboutNextChange
    setText(this.notice, this.lost || [this.standing, sentence].filter(Boolean).join(" "))
    this.noticeBox.classList.toggle("standing", Boolean(this.lost || this.standing))
  }

  /** A notice that no click takes away, in a strip of its own. @param {string} sentence empty once the matter is mended */
  keepNotice(sentence) {
    this.standing = sentence
    this.notify("")
  }

  clearNotice() {
    if (!this.outlasting) this.notify(this.app.host.delay ?? "")
    this.outlasting = false
  }

  disconnected(sentence) {
    this.lost = sentence
    this.notify(sentence)
    this.markStale(true)
  }

  /** Grey out a figure that is behind its controls. Once the host is lost, it stays grey. @param {boolean} stale */
  markStale(stale) {
    this.element.classList.toggle("stale", stale || Boolean(this.lost))
  }

  /** A browser allows this only after a click or a key, so a page that opens presenting tries again on each step. */
  fillScreen() {
    if (!document.fullscreenElement) this.root.requestFullscreen?.().catch(() => {})
  }

  /** @param {State} state @param {State} before @param {import("lsqlab/page/state.js").How} how */
  show(state, before, how) {
    if (how.gesture && state.number === before.number) return
    const { app, element } = this
    const step = app.course.current(state)
    const layout = layoutOf(state, step)
    const screen = app.screenOf(state.lesson)
    this.theme.apply()
    if (element.dataset.layout === "contents") this.contentsScroll = scrollY
    if (element.dataset.layout !== layout) element.dataset.layout = layout
    element.classList.toggle("embedded", state.embed)
    element.classList.toggle("presenting", state.present)
    if (state.present && !before.present) this.fillScreen()
    if (!state.present && before.present && document.fullscreenElement) document.exitFullscreen()
    if (screen.element.parentNode !== this.figureSlot) {
      screen.element.classList.remove("painted")
      this.figureSlot.replaceChildren(screen.element)
    }
    const pared = Boolean((state.embed || app.settings.guest) && (state.plots || state.controls))
    element.classList.toggle("pared", pared && !state.number)
    screen.head(step?.title, layout !== "explore" || pared)
    this.top.show(state)
    this.homework.show(state)
    this.showWords(state, layout, step, how)
    this.bar.show(state)
    this.speaker.show(state)
    // A slide of words alone belongs to no lesson.
    const lesson = layout === "words" ? "" : screen.lesson.title
    const place = layout === "contents" ? app.library.get("contents").title : (endingTitle(state) ?? lesson)
    if (!app.settings.guest) document.title = [place, app.settings.lecture?.title ?? "lsqlab"].filter(Boolean).join(" · ")
  }

  showWords(state, layout, step, how) {
    const { app } = this
    const steps = app.course.steps(state)
    const key = { explore: [], contents: [steps], read: [steps, app.answersOf(state), state.route] }[layout] ?? [
      step,
      app.answersOf(state),
    ]
    const fresh = key.length !== this.wordsKey.length || key.some((part, i) => part !== this.wordsKey[i])
    if (fresh) {
      const focused = this.wordsSlot.matches(":focus-within") || this.body.querySelector(".lessons:focus-within")
      const make = { explore: () => undefined, contents: () => new Contents(app), read: () => new Article(app, state) }[layout]
      this.words?.close?.()
      this.words = make ? make() : new Card(app, step, state.number)
      this.wordsKey = key
      this.wordsSlot.replaceChildren(...(this.words ? [this.words.element] : []))
      if (!app.settings.guest && !state.embed) scrollTo(0, layout === "contents" && how.linked ? this.contentsScroll : 0)
      if (focused) this.words?.element.focus({ preventScroll: true })
    }
    this.words?.show(state, how, fresh)
  }

  /** @param {State} state @param {Protocol.Picture} shown */
  painted(state, shown) {
    this.bar.show(state, shown.frame)
    this.words?.painted(state, shown.frame)
    this.speaker.show(state, shown.frame)
  }
}
