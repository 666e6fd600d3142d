/** A list of steps as one article. The figure beside it follows the paragraph that is being read. */

import { onRoute } from "lsqlab/page/address.js"
import { h, pageLink, same } from "lsqlab/page/dom.js"
import { endsRoute } from "lsqlab/page/location_state.js"
import { t } from "lsqlab/page/say.js"
import { remember } from "lsqlab/page/storage.js"
import { Card } from "lsqlab/study/card.js"
import { Handout } from "lsqlab/study/handout.js"
import { endingLink, lessonLink } from "lsqlab/study/links.js"
import { endingPage } from "lsqlab/study/route_ending.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

/** How far down the room for words the eye is taken to be. */
const READING_LINE = 0.38

/** @param {import("lsqlab/page/app.js").App} app @param {State} state */
function buildsOn(app, state) {
  const lessons = app.course.lessons(state)
  const needs = lessons.filter(({ name }) => lessons.find((each) => each.name === state.lesson)?.needs.includes(name))
  const links = needs.flatMap(({ name, title }, i) => [i ? ` ${t`and`} ` : "", lessonLink(app, name, title)])
  return needs.length > 0 && h("p.needs", {}, t`This builds on`, " ", links, ".")
}

/** @param {import("lsqlab/page/app.js").App} app @param {State} state */
function onward(app, state) {
  const next = app.settings.catalog.find(({ name }) => name === app.course.neighbour(state, 1))
  if (next) return h("p.onward", {}, lessonLink(app, next.name, t`Next: ${next.headline} ›`))
  return app.course.leadsToSummary(state) && h("p.onward", {}, endingLink(app, "summary", t`Next: ${t`Summary sheet`} ›`))
}

export class Article {
  /** @param {import("lsqlab/page/app.js").App} app @param {State} state */
  constructor(app, state) {
    const { lecture } = app.settings
    const own = state.list === "article" && app.library.peek("article", state.lesson)
    this.app = app
    this.cards = app.course.steps(state).map((step, i) => new Card(app, step, i + 1, true))
    const parts = this.cards.map((card) => card.element)
    const earlier = own ? this.cards.slice(0, own.practice - 1).filter((card) => card.question) : []
    const toQuestion = ({ number }, i) => [
      i ? ", " : "",
      pageLink(
        onRoute(`#lesson=${state.lesson}&read=1&at=${number}`, state),
        () => app.router.step(number),
        earlier.length > 1 ? t`question ${i + 1}` : t`go to it`,
      ),
    ]
    const [one, several] = [
      t`One question stands earlier, within the article:`,
      t`More questions stand earlier, within the article:`,
    ]
    const back =
      earlier.length > 0 &&
      h("p.needs.earlier-questions", {}, earlier.length > 1 ? several : one, " ", earlier.map(toQuestion), ".")
    if (own && own.practice <= parts.length) parts.splice(own.practice - 1, 0, h("h2.practice", {}, t`Your turn`), back)
    this.element = endsRoute(state.list)
      ? endingPage(app, state, parts)
      : h(
          "article",
          { tabindex: -1 },
          h("h1", {}, (own || lecture)?.title),
          own && buildsOn(app, state),
          parts,
          own && onward(app, state),
        )
    if (own) remember(`progress:${state.lesson}`, "begun")
    this.handout = new Handout(app, state, this.cards)
    this.inSight = 0
    this.number = 0
    this.listening = new AbortController()
    addEventListener("scroll", () => this.follow(), { passive: true, signal: this.listening.signal })
    const printing = (on) => {
      for (const card of this.cards) Object.assign(card, { printing: on }).show(app.state)
    }
    // Only some browsers tell of a print by the media query, and only some by the events.
    this.paper = matchMedia("print")
    this.paper.addEventListener("change", (event) => printing(event.matches), { signal: this.listening.signal })
    for (const type of ["beforeprint", "afterprint"])
      addEventListener(type, () => printing(type === "beforeprint"), { signal: this.listening.signal })
    for (const card of this.cards)
      for (const type of ["focusin", "pointerdown"]) card.element.addEventListener(type, () => this.turnTo(card.number))
  }

  /** Where the eye is: below the figure, if that is pinned above the words. */
  get line() {
    const figure = this.app.shell.figureSlot.getBoundingClientRect()
    const top = figure.left < this.element.getBoundingClientRect().right - 20 ? figure.height : 0
    return top + READING_LINE * (innerHeight - top)
  }

  get reached() {
    const { line } = this
    return scrollY < 8
      ? 1
      : Math.max(this.cards.findLastIndex(({ element }) => element.getBoundingClientRect().top < line) + 1, 1)
  }

  follow() {
    const { reached } = this
    if (reached !== this.inSight) this.turnTo(reached)
    this.inSight = reached
  }

  /** A paragraph about the same state as the last leaves the figure as the reader has moved it. */
  turnTo(number) {
    const { course, router } = this.app
    if (number === this.number) return
    this.number = number
    router.go(
      (state) => {
        const [from, to] = [course.current(state), this.cards[number - 1].step]
        if (this.listening.signal.aborted || number !== this.number || number === state.number) return undefined
        const stays = !to.state || (!to.answer && !from?.answer && same(from?.state, to.state))
        const slide = state.list === "slides" ? number : state.slide
        return stays ? { number, slide, guess: null } : course.at(state, number)
      },
      { passing: true },
    )
  }

  /** @param {State} state @param {import("lsqlab/page/state.js").How} how */
  show(state, how) {
    if (!how.amends) for (const card of this.cards) card.show(state)
    if (state.number === this.number || (how.passing && this.number) || how.amends) return
    this.number = state.number
    const card = this.cards[state.number - 1]?.element
    scrollTo(0, card && state.number > 1 ? scrollY + card.getBoundingClientRect().top - this.line + 0.08 * innerHeight : 0)
    this.inSight = this.reached
  }

  /** @param {State} state */
  painted(state, frame) {
    this.cards[state.number - 1]?.painted(state, frame)
  }

  async print() {
    await this.handout.draw()
    print()
  }

  close() {
    this.listening.abort()
    this.handout.stop()
  }
}
