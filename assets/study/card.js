/** One step's words: its title and text, a derivation that unfolds, a question, and what is said once it is revealed. */

import { button, h } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { masked, namedIn } from "lsqlab/page/visibility.js"
import { build, fillSlots } from "lsqlab/page/words.js"
import { Question } from "lsqlab/study/question.js"
import { keepFitted } from "lsqlab/study/slide_fit.js"
import { partsBeforeDerivation } from "lsqlab/study/step_parts.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

/**
 * The numbers for a step's words: the figure's, or the step's own if there is no frame. A question keeps its own.
 * @param {import("lsqlab/page/app.js").App} app @param {State} state @param {any} step @param {any} [frame]
 */
export function numbersFor(app, state, step, frame, revealed = state.revealed) {
  const own = step ? app.answersOf(state).variant(step).readouts : {}
  const readouts = frame && !step?.answer ? frame.readouts : own
  const hide = (step ? step.state?.hide : state.hide) ?? []
  const lesson = app.library.lesson(step?.state?.lesson ?? state.lesson)
  return revealed || !hide.length ? readouts : masked(readouts, lesson ? namedIn(hide, lesson) : hide)
}

export class Card {
  /** @param {import("lsqlab/page/app.js").App} app @param {any} step @param {number} number @param {boolean} inArticle */
  constructor(app, step, number, inArticle = false) {
    this.app = app
    this.step = step
    this.number = number
    this.inArticle = inArticle
    this.lines = step.derivation.map(({ why, math, numbers }) =>
      h(
        "li",
        { tabindex: -1 },
        build(why),
        build(math),
        numbers.length > 0 && h("div.worked", {}, h("small", {}, t`With the figure's numbers`), build(numbers)),
      ),
    )
    this.unfolded = 1
    /** On paper the figure is revealed, so its words are too. */
    this.printing = false
    const unfold = (lines) => {
      const first = this.lines[this.unfolded]
      if (inArticle) this.unfold(lines)
      else app.store.change({ lines: partsBeforeDerivation(step) + lines })
      if (this.unfolded >= this.lines.length) first.focus({ preventScroll: true })
    }
    const next = button(t`Next line`, () => unfold(this.unfolded + 1), { class: "primary" })
    this.unfolding = h(
      "div.actions.unfolding",
      {},
      next,
      button(t`Show all`, () => unfold(this.lines.length)),
    )
    this.question = step.answer && new Question(app, step, number)
    this.explain = h("div.explain", {}, build(step.explain))
    const caption =
      (inArticle || step.answer) && step.caption.length > 0 && h("p", { class: step.answer && "caption" }, build(step.caption))
    this.text = h(
      "div.text",
      {},
      step.title.length > 0 && h(inArticle || app.settings.guest ? "h2" : "h1", {}, build(step.title)),
      build(step.text),
      caption,
    )
    this.items = inArticle ? [] : [...this.text.querySelectorAll("[data-item]")]
    /** @type {(() => void) | undefined} */
    this.stopFitting = undefined
    this.derivation =
      this.lines.length > 0 && h("div.derivation", {}, h("ol", { "aria-live": "polite" }, this.lines), this.unfolding)
    this.restore = button(t`Put the figure back`, () => app.router.step(number), { class: "restore", hidden: true })
    const parts = [this.text, this.derivation, this.question?.element, this.explain, this.restore]
    this.element = h(step.answer ? "section.card.asking" : "section.card", { tabindex: -1, "data-step": number }, parts)
    // Mathematics that is wider than a phone scrolls, and a keyboard must be able to scroll it.
    const observer = new ResizeObserver((entries) => {
      for (const { target } of entries)
        if (target.scrollWidth > target.clientWidth + 1) target.setAttribute("tabindex", "0")
        else target.removeAttribute("tabindex")
    })
    for (const wide of this.element.querySelectorAll(".math, table")) observer.observe(wide)
  }

  unfold(count) {
    this.unfolded = count
    for (const [i, line] of this.lines.entries()) line.classList.toggle("folded-line", i >= count)
    this.unfolding.hidden = count < 0 || count >= this.lines.length
    if (count > 1 && !this.inArticle) this.lines[count - 1]?.scrollIntoView({ block: "nearest" })
  }

  /** Those still to come keep their room, so nothing moves. @param {number} count */
  showItems(count) {
    const newest = this.items[count - 1]
    const arrives = newest?.classList.contains("to-come")
    for (const [i, item] of this.items.entries()) item.classList.toggle("to-come", i >= count)
    if (arrives) newest.scrollIntoView({ block: "nearest" })
  }

  /** @param {State} state */
  isRevealed(state) {
    const { step } = this
    if (step.answer && this.app.answersOf(state).done(step)) return true
    if (this.printing && !step.answer) return true
    return state.number === this.number ? state.revealed : !step.answer && !step.state?.hide?.length
  }

  /** @param {State} state */
  show(state) {
    const { app, step, element } = this
    const revealed = this.isRevealed(state)
    const numbers = numbersFor(app, state, step, undefined, revealed)
    element.classList.toggle("active", state.number === this.number)
    this.showItems(state.lines - 1)
    this.unfold(this.inArticle ? this.unfolded : state.lines - partsBeforeDerivation(step))
    this.explain.hidden = !(revealed || (this.inArticle && !step.answer && !step.state?.hide?.length))
    for (const part of [this.text, this.derivation, this.question?.element.querySelector(".choices")])
      if (part) fillSlots(part, numbers)
    fillSlots(this.explain, this.explain.hidden ? {} : numbers)
    this.question?.show(revealed)
    if (state.number !== this.number) this.restore.hidden = true
    if (!this.inArticle) this.stopFitting ??= keepFitted(element)
  }

  close() {
    this.stopFitting?.()
  }

  /** In an article only the mathematics follows the figure: the sentences describe the step's own state. @param {State} state */
  painted(state, frame) {
    const { app, step } = this
    if (!step.state) return
    const numbers = numbersFor(app, state, step, frame)
    for (const part of [this.text, this.derivation])
      if (part) fillSlots(part, numbers, this.inArticle || step.included ? ["live"] : undefined)
    this.question?.painted(frame.readouts)
    const moving = step.answer?.kind === "goal"
    this.restore.toggleAttribute("hidden", !(this.inArticle || step.answer) || moving || !app.course.leftBehind(state))
  }
}
