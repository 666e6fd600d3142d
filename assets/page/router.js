/** Makes the visitor's moves: to a step, a lesson or an example, or one click on. */

import { displayOf } from "lsqlab/page/display_state.js"
import { DATA_PRESET } from "lsqlab/page/figure_state.js"
import { outsideSteps } from "lsqlab/page/location_state.js"
import { dropDraft, keepDraft } from "lsqlab/study/question_state.js"
import { partsOf } from "lsqlab/study/step_parts.js"

/** @typedef {import("lsqlab/page/state.js").State} State */
/** @typedef {import("lsqlab/page/state.js").How} How */

export class Router {
  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    this.app = app
    this.course = app.course
    this.queue = Promise.resolve()
    /** How each lesson was left. @type {Map<string, State>} */
    this.left = new Map()
  }

  /**
   * Go where `find` leads. Moves are made in turn, so a quick clicker loses none while a lesson loads.
   * @param {(state: State) => Partial<State> | void} find it is called again if it needed what was not loaded yet
   * @param {How} how
   */
  go(find, how = { edit: true }) {
    const { app } = this
    const move = () => {
      const patch = find(app.state)
      if (patch) app.store.change(patch, how)
    }
    app.wait(1)
    return (this.queue = this.queue
      .then(() => app.library.loading(move))
      .catch((error) => {
        if (error.name !== "Error") reportError(error) // a fault of ours, and not a host's sentence
        app.notify(error.message)
      })
      .then(() => app.wait(-1)))
  }

  /** @param {State} state */
  remember(state) {
    const step = this.course.current(state)
    if (step?.answer && step.state) keepDraft(step, this.app.answersOf(state), state)
    if (!state.read && state.list !== "contents" && step?.state !== null) this.left.set(state.lesson, state)
  }

  /** Open a lesson. Its figure comes back as it was left, unless other data have been loaded since. That is no edit to undo. */
  visit(name, read = this.app.state.read) {
    const { course } = this
    return this.go((state) => {
      if (read && course.settings.catalog.find((lesson) => lesson.name === name)?.hasArticle)
        return { ...course.at(state, 1, "article", name), read }
      const { data, slide } = state
      const left = this.left.get(name)
      if (!left || left.data?.key !== data?.key) return { ...course.opening(state, name), ...outsideSteps(course.settings) }
      const number = left.list === "slides" && left.number !== slide ? 0 : left.number
      return course.answered({ ...left, ...displayOf(state), number, slide, data })
    }, {})
  }

  /** Open the summary or the review of the chosen route. @param {"summary" | "review"} list */
  visitEnding(list) {
    return this.go((state) => this.course.ending(state, list), {})
  }

  /** Lay the same things out as an article, or as a figure. @param {boolean} read @param {boolean} practise */
  layOut(read, practise = false) {
    const { list, lesson, number } = this.app.state
    if (list === "slides" && (number || !read)) return this.go(() => ({ read }))
    if (!read) return this.visit(lesson, false)
    const start = () => (practise ? this.app.library.get("article", lesson).practice : 1)
    return this.go((state) => ({ ...this.course.at(state, start(), "article", lesson), read }))
  }

  /** @param {number} number @param {How} [how] */
  step(number, how) {
    return this.go((state) => this.course.at(state, number), how)
  }

  /** Show a figure, such as a glossary's or a preset's, outside any step. @param {Partial<State> & {lesson: string}} figure */
  show({ lesson, preset, ...rest }) {
    return this.go((state) => ({ ...this.course.opening(state, lesson, preset), ...rest, ...outsideSteps(this.course.settings) }))
  }

  /** Back to the step's own state in a lecture or an article, or else to the example's. */
  reset() {
    return this.go((state) => {
      const { list, lesson, preset, number, data, plots, controls, readouts } = state
      const step = this.course.current(state)
      const cleared = { ...state, pinned: null, data: data && preset === DATA_PRESET ? { ...data, points: undefined } : data }
      if (step?.answer) dropDraft(step, this.app.answersOf())
      if (number && list !== "steps") return this.course.at(cleared, number)
      return {
        ...cleared,
        ...this.course.opening(state, lesson, preset),
        number: 0,
        ...(!number && { plots, controls, readouts }),
      }
    })
  }

  /** What one click on, or back, does within the present step. A student's question waits for their answer. */
  withinStep(move, state = this.app.state) {
    const step = this.course.current(state)
    const { lines, revealed, hide, present } = state
    const ours = !step?.answer || (present && this.app.answersOf(state) !== this.app.homework)
    const reveals = ours && Boolean(hide?.length || step?.answer || step?.explain.length)
    if (move > 0 && step && lines < partsOf(step)) return { ...state, lines: lines + 1 }
    if (reveals && revealed !== move > 0 && !(step?.answer && this.app.answersOf(state).done(step)))
      return { ...state, revealed: move > 0 }
    return move < 0 && lines > 1 ? { ...state, lines: lines - 1 } : undefined
  }

  /** One click on or back. Going back arrives at the end of the step before. A lecture picks up after a detour. */
  advance(move) {
    const { course } = this
    return this.go((state) => {
      const { list, number, slide } = state
      const within = this.withinStep(move)
      if (within) return this.noteAnswerShown(within)
      const steps = course.steps(state)
      const next = list === "slides" && !number ? Math.min(slide + Math.max(move, 0), steps.length) : number + move
      const other = course.neighbour(state, move)
      let place
      if (steps[next - 1] || (next === 0 && list === "steps")) place = course.at(state, next)
      else if (other) place = course.at(state, move > 0 ? 0 : course.library.lesson(other).steps.length, list, other)
      else if (move > 0 && course.leadsToSummary(state)) place = course.ending(state, "summary")
      for (let more = place; more && move < 0; more = this.withinStep(1, place)) place = more
      return place && this.noteAnswerShown(place)
    })
  }

  /** An answer that the clicker shows counts as seen in this browser's homework. @param {State} state */
  noteAnswerShown(state) {
    const step = this.course.current(state)
    if (state.list === "slides" && state.revealed && step?.answer) this.app.homework?.enter(step, { seen: true })
    return state
  }
}
