/** The bar that walks through a lesson's steps, or a lecture's. Step 0 is the opening sentence. */

import { button, dropDown, h, setText } from "lsqlab/page/dom.js"
import { lookOf } from "lsqlab/page/figure_state.js"
import { t } from "lsqlab/page/say.js"
import { build, fillSlots, plainText } from "lsqlab/page/words.js"
import { numbersFor } from "lsqlab/study/card.js"

const MOST_DOTS = 8
const NOTHING = []

export class StepBar {
  /** @param {import("lsqlab/page/app.js").App} app @param {HTMLElement} root */
  constructor(app, root) {
    const { router } = app
    this.app = app
    this.back = button("‹", () => router.advance(-1), { "aria-label": t`Previous step`, class: "back" })
    this.next = button(t`Next ›`, () => router.advance(1), { "aria-label": t`Next step`, class: "primary next" })
    this.dots = h("span.dots")
    this.count = h("span")
    this.list = h("ol")
    this.caption = h("p.caption", { "aria-live": "polite" })
    this.behind = button(t`Back to this step`, () => router.step(app.state.number), {
      class: "behind",
      title: t`You have moved the figure since these words.`,
    })
    this.jump = dropDown("step-list", root, [this.count, h("span.unseen", {}, ", ", t`list of steps`)], this.list)
    const stepper = h(
      "div.stepper",
      { role: "group", "aria-label": t`Steps` },
      this.behind,
      this.dots,
      this.jump,
      this.back,
      this.next,
    )
    this.element = h("div.steps", {}, this.caption, stepper)
    this.steps = undefined
    this.words = undefined
    this.place = ""
  }

  /** @param {import("lsqlab/page/state.js").State} state @param {Protocol.Frame} [frame] the state's, once it has come */
  show(state, frame) {
    const { app } = this
    if (state.read || state.list === "contents") return
    const steps = app.course.steps(state)
    const step = steps[state.number - 1]
    const { usual } = lookOf(state, app.library.lesson(state.lesson))
    const words = step ? (step.answer ? NOTHING : step.caption) : app.host.complete ? usual.lead : usual.plainLead
    if (steps !== this.steps) this.listSteps(steps, state.list)
    if (words !== this.words) this.caption.replaceChildren(...build((this.words = words)))
    fillSlots(this.caption, numbersFor(app, state, step, frame))
    const behind = !step?.answer && app.course.leftBehind(state)
    if (frame || !behind) this.element.classList.toggle("left-behind", behind)
    const onward = app.course.neighbour(state, 1) || app.course.leadsToSummary(state)
    const more = Boolean(state.number < steps.length || onward || app.router.withinStep(1))
    const less = Boolean(
      state.list === "slides"
        ? (state.number || state.slide + 1) > 1 || app.router.withinStep(-1)
        : state.number || app.course.neighbour(state, -1),
    )
    const place = `${state.number} ${more} ${less} ${state.list}`
    if (place === this.place) return
    this.place = place
    this.element.classList.toggle("lectured", state.list === "slides" && state.number > 0)
    setText(this.count, `${state.number || "–"} / ${steps.length}`)
    for (const parent of [this.dots, this.list])
      for (const [i, each] of [...parent.querySelectorAll("button")].entries())
        each.setAttribute("aria-current", i + 1 === state.number ? "step" : "false")
    this.back.setAttribute("aria-disabled", String(!less))
    this.next.setAttribute("aria-disabled", String(!more))
  }

  /** A few steps are dots. More, or a lecture's, are a list with their titles. */
  listSteps(steps, list) {
    const go = (i) => () => this.app.router.step(i + 1)
    const few = list === "steps" && steps.length <= MOST_DOTS
    const firstSentence = (words) => plainText(words).split(/(?<=[.?!])\s/)[0]
    const lessonTitle = ({ state }) => this.app.settings.catalog.find(({ name }) => name === state?.lesson)?.title
    const title = (step) =>
      plainText(step.title) || firstSentence(step.caption) || firstSentence(step.text.slice(0, 1)) || lessonTitle(step)
    this.dots.replaceChildren(...(few ? steps.map((_, i) => button(`${i + 1}`, go(i), { "aria-label": t`Step ${i + 1}` })) : []))
    this.list.replaceChildren(...(few ? [] : steps.map((step, i) => h("li", {}, button(`${i + 1}. ${title(step)}`, go(i))))))
    this.jump.hidden = few
    this.steps = steps
    this.place = ""
  }
}
