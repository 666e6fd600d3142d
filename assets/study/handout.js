/** The still figures of a printed article. A browser does not wait for them when it prints, so they are drawn beforehand. */

import { h } from "lsqlab/page/dom.js"
import { subjectOf, UNTOUCHED } from "lsqlab/page/figure_state.js"
import { t } from "lsqlab/page/say.js"
import { visibilityOf } from "lsqlab/page/visibility.js"
import { Figure } from "lsqlab/plot/figure.js"

const START_MS = 1200
const PAUSE_MS = 300
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const nothing = () => {}

export class Handout {
  /** @param {import("lsqlab/page/app.js").App} app @param {import("lsqlab/page/state.js").State} state @param {{step: any, element: any}[]} cards */
  constructor(app, state, cards) {
    this.app = app
    this.state = state
    this.cards = cards
    this.stopped = false
    this.drawing = undefined
    this.timer = setTimeout(() => this.draw(), START_MS)
  }

  draw() {
    return (this.drawing ??= this.drawAll())
  }

  stop() {
    this.stopped = true
    clearTimeout(this.timer)
  }

  async drawAll() {
    const { app } = this
    const paper = h("div.app.easel")
    const holder = h("div", { inert: true, style: "position: fixed; left: -9999px; top: 0; width: 640px" })
    holder
      .attachShadow({ mode: "closed" })
      .append(h("style", {}, app.settings.styles), h("div.lsqlab", { "data-theme": "light" }, paper))
    app.root.append(holder)
    const figures = new Map()
    let last = ""
    for (const { step, element } of this.cards) {
      while (!this.stopped && (app.hand || app.frames.busy)) await pause(PAUSE_MS)
      if (this.stopped) break
      const needless = !step.state || step.answer?.kind === "choice" || JSON.stringify(step.state) === last
      if (needless) continue
      last = JSON.stringify(step.state)
      const source = await this.still(step, figures, paper).catch(nothing)
      if (source) element.querySelector(".text").after(h("img.printed", { src: source, alt: t`The figure for this paragraph` }))
    }
    for (const figure of figures.values()) figure.remove()
    holder.remove()
    this.cards[0]?.element.closest("article")?.setAttribute("data-printable", "")
  }

  /** @returns {Promise<string | undefined>} the step's figure, as an image's address */
  async still(step, figures, paper) {
    const { app } = this
    const lesson = await app.library.load("describe", step.state.lesson)
    const data = step.roles && app.state.data ? { ...app.state.data, roles: step.roles } : app.state.data
    const state = {
      ...this.state,
      ...UNTOUCHED,
      ...step.state,
      data,
      values: app.answersOf(this.state).variant(step).values,
      revealed: !step.answer,
    }
    const actions = { set: nothing, scrub: nothing, tilt: nothing, choose: nothing, guess: nothing, notify: nothing }
    if (!figures.has(lesson)) figures.set(lesson, new Figure(lesson, actions))
    const figure = figures.get(lesson)
    const { view = lesson.presets[state.preset].view } = step.state
    const shown = await app.ask({ op: "frame", ...subjectOf(state, lesson), marks: figure.marks(view, state.plots) })
    if (shown.error !== undefined || !shown.scene) return undefined
    paper.replaceChildren(figure.element)
    const { values, scene } = shown
    const still = {
      pinned: null,
      chosen: null,
      guess: null,
      draggable: () => false,
      editable: false,
      motion: "rest",
      theme: "light",
    }
    figure.show({
      ...visibilityOf(state, lesson, shown, false),
      ...still,
      plots: state.plots,
      panes: scene.panes,
      values,
      wanted: values,
    })
    await figure.ready
    await pause(50)
    return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(await figure.svg())}`
  }
}
