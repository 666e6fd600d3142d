/** The lessons and the lecture, and the state that each of their steps leads to. Nothing here waits, or changes anything. */

import { same } from "lsqlab/page/dom.js"
import { DATA_PRESET, differences, LISTS, lookOf, UNTOUCHED, valuesOf } from "lsqlab/page/figure_state.js"
import { endsRoute } from "lsqlab/page/location_state.js"
import { partsOf } from "lsqlab/study/step_parts.js"
import { fixedBy, startOf } from "lsqlab/study/question_state.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

export class Course {
  /**
   * @param {Protocol.Settings} settings
   * @param {import("lsqlab/page/library.js").Library} library
   * @param {(state: State) => import("lsqlab/study/answer_store.js").AnswerStore} answersOf where its list's answers are kept
   * @param {(state: State) => {usual?: Protocol.Values, adopted?: Protocol.Values}} known its preset's values, and a rule's
   */
  constructor(settings, library, answersOf, known) {
    this.settings = settings
    this.library = library
    this.answersOf = answersOf
    this.known = known
  }

  /** @param {Pick<State, "route">} state */
  route({ route }) {
    return this.settings.routes.find(({ name }) => name === route)
  }

  /** The lessons in order: those of the chosen route, or else all. @param {Pick<State, "route">} state */
  lessons(state) {
    return this.route(state)?.lessons ?? this.settings.catalog
  }

  /** @param {Pick<State, "list" | "lesson" | "route">} location @returns {Protocol.Step[]} the steps of its list */
  steps({ list, lesson, route }) {
    if (endsRoute(list)) return this.library.peek("routes")?.endings[route ?? ""]?.[list] ?? []
    return (
      (list === "slides" ? this.settings.lecture : this.library.peek(list === "steps" ? "describe" : list, lesson))?.steps ?? []
    )
  }

  /** @param {State} state @returns {Protocol.Step | undefined} */
  current(state) {
    return this.steps(state)[state.number - 1]
  }

  /** A lesson's figure at its opening, or at a preset's own values. @param {State} state @param {string} lesson @param {string} [preset] */
  opening({ data, embed }, lesson, preset) {
    const { presets } = this.library.lesson(lesson)
    const given = this.settings.opening?.state
    const own = data && DATA_PRESET in presets && !(embed && data.upload) ? DATA_PRESET : undefined
    if (given?.lesson === lesson && (preset ?? (data?.upload && own) ?? given.preset) === given.preset)
      return { ...UNTOUCHED, ...given }
    return { ...UNTOUCHED, lesson, preset: preset ?? own ?? Object.keys(presets).filter((each) => each !== DATA_PRESET)[0] }
  }

  /**
   * Step `number` of a list, or the opening if it has no such step. The list is the state's, unless another is named.
   * @param {State} state @param {number} number @param {State["list"]} list @returns {State}
   */
  at(state, number, list = state.list, lesson = state.lesson) {
    if (list === "article" || list === "contents") this.library.get(list, lesson)
    if (endsRoute(list)) this.library.get("routes")
    const opening = { ...state, ...this.opening(state, lesson), list }
    const step = this.steps(opening)[number - 1]
    if (!step) return { ...opening, number: 0 }
    const there = { ...opening, number, slide: list === "slides" ? number : state.slide }
    if (!step.state) return there
    this.library.get("describe", step.state.lesson)
    const data = step.roles && state.data ? { ...state.data, roles: step.roles, points: undefined } : state.data
    return { ...there, ...UNTOUCHED, ...step.state, ...startOf(step, this.answersOf(opening)), data }
  }

  /**
   * The same place in a lecture that has been saved again. A slide that has only moved is followed. It keeps its clicks,
   * so that an edit to a list is seen, and its figure unless the file sets another.
   * @param {State} state @param {Protocol.Step} before the slide that was on show @returns {State}
   */
  afterSave(state, before) {
    const steps = this.steps(state)
    const isBefore = (step) => same({ ...step, numberInFile: 0 }, { ...before, numberInFile: 0 })
    const moved = isBefore(steps[state.number - 1]) ? 0 : steps.findIndex(isBefore) + 1
    const number = moved || Math.min(state.number, steps.length)
    const [step, there] = [steps[number - 1], this.at(state, number)]
    if (step.answer || before.answer) return there
    const kept = same([step.state, step.roles], [before.state, before.roles]) ? { ...state, number, slide: number } : there
    return { ...kept, revealed: state.revealed, lines: Math.max(1, Math.min(state.lines, partsOf(step))) }
  }

  /** @param {State} state @returns {State} */
  contents(state) {
    return { ...this.at(state, 1, "contents", this.library.get("contents").steps[0].state.lesson), read: false }
  }

  /** The chosen route's summary or review. @param {State} state @param {"summary" | "review"} list @returns {State} */
  ending(state, list, number = 1) {
    return { ...this.at(state, number, list, this.lessons(state).at(-1)?.name), read: true }
  }

  /** The state with all that its question fixes, if it is on one. @param {State} state @returns {State} */
  answered(state) {
    const step = this.current(state)
    return step?.answer ? { ...state, ...fixedBy(step, this.answersOf(state), state) } : state
  }

  /** Whether the figure has been moved from where its step put it. @param {State} state */
  leftBehind(state) {
    const step = this.current(state)
    if (!step?.state) return false
    if (step.state.lesson !== state.lesson || step.state.preset !== state.preset) return true
    const { values } = this.answersOf(state).variant(step)
    const { usual = {}, adopted = {} } = this.known(state)
    const lesson = this.library.lesson(state.lesson)
    const [{ controls }, now] = [lesson, valuesOf(state, lesson)]
    const moved = (name) =>
      !controls[name].camera && !(name in adopted) && !same(now[name] ?? usual[name], values[name] ?? usual[name])
    const look = (figure) => {
      const { view, layers } = lookOf(figure, lesson)
      return [view, [...layers].sort()]
    }
    return Object.keys(controls).some(moved) || !same(look(state), look(step.state))
  }

  /** The figure's keys, as an address or a step gives them. @param {State} state */
  figureKeys(state) {
    const lesson = this.library.lesson(state.lesson)
    const { usual, view, layers } = lookOf(state, lesson)
    const known = this.known(state).usual ?? {}
    const on = layers.filter((name) => Object.hasOwn(lesson.layers, name)).sort()
    const tabulated = Object.fromEntries(usual.tabulate.filter((name) => name in known).map((name) => [name, known[name]]))
    return {
      preset: state.preset,
      values: differences({ ...tabulated, ...state.values }, known, usual.tabulate),
      view: view === usual.view ? null : view,
      ...Object.fromEntries(LISTS.map((key) => [key, state[key]])),
      layers: same(on, [...usual.layers].sort()) ? null : on,
    }
  }

  /** The lesson before or after this one, which the steps run on into. @param {State} state @param {number} offset */
  neighbour(state, offset) {
    const lessons = this.lessons(state)
    const index = lessons.findIndex(({ name }) => name === state.lesson)
    return state.list === "slides" || state.embed || index < 0 ? undefined : lessons[index + offset]?.name
  }

  /** Whether this lesson runs on into its route's summary. A clicker could not come back from there. @param {State} state */
  leadsToSummary(state) {
    const { list, lesson, embed, present } = state
    return list !== "slides" && !embed && !present && this.route(state)?.lessons.at(-1)?.name === lesson
  }
}
