/** The page's one state, and the one function that changes it. All else on the page is derived from it. */

import { same } from "lsqlab/page/dom.js"

/**
 * @typedef {object} State
 * @property {"steps" | "slides" | "article" | "contents"} list the steps that `number` counts through
 * @property {number} number from 1; 0 is a lesson's opening, or a detour from a lecture
 * @property {number} slide the lecture's step to come back to
 * @property {boolean} read whether the list is laid out as one article
 * @property {boolean} revealed whether what `hide` names is now on show
 * @property {number} lines of a derivation, unfolded
 * @property {string} lesson
 * @property {string} preset
 * @property {Record<string, any>} values controls that differ from the preset; text, until a host has read it
 * @property {string | null} view null, here and below, is the preset's own
 * @property {string[] | null} layers
 * @property {string[] | null} plots
 * @property {string[] | null} controls
 * @property {string[] | null} readouts
 * @property {string[] | null} hide
 * @property {{control: string, index: number} | null} chosen
 * @property {number[] | null} guess where the student has put their line or point
 * @property {Record<string, {text: string, sentence: string}>} drafts what is typed in a box that the host refused, and why
 * @property {number | null} tilt of 3-D plots that have no slider for it, in degrees
 * @property {{preset: string, values: Record<string, any>} | null} pinned the fit that stays as a ghost
 * @property {any} data the user's file as the data dialog gave it, with its `points` once they are edited, and
 *   under `pinned` the roles and points of a pinned fit, which must stay out of links
 * @property {string | null} theme as the address asks
 * @property {boolean} embed
 * @property {boolean} present
 */

/**
 * @typedef {object} How
 * @property {boolean} [edit] whether Undo takes it back
 * @property {any} [gesture] edits that share one, as in a drag, are taken back together
 * @property {boolean} [camera] whether only the viewpoint has moved
 * @property {boolean} [linked] whether the address has it already
 * @property {boolean} [passing] whether it deserves no entry in the browser's history
 * @property {boolean} [amends] whether it is the host's correction of the last change
 */

export const DATA_PRESET = "data"
export const LISTS = ["layers", "plots", "controls", "readouts", "hide"]

/** A figure with nothing done to it. */
export const UNTOUCHED = {
  values: {},
  view: null,
  ...Object.fromEntries(LISTS.map((key) => [key, null])),
  revealed: false,
  lines: 1,
  chosen: null,
  guess: null,
  drafts: {},
  tilt: null,
}

const MOST_UNDOS = 200

/** The user's own points belong to their data, so they follow it from lesson to lesson and stay out of links. */
function settled(state) {
  if (state.preset !== DATA_PRESET || !state.data || !("points" in state.values)) return state
  const { points, ...values } = state.values
  return { ...state, values, data: { ...state.data, points } }
}

/** What has its own entry in the browser's history, and its own Undo. @param {State} state */
export const pageOf = ({ list, lesson, read }) => `${list === "contents" || lesson} ${read}`

export class Store {
  /**
   * @param {State} state @param {(state: State, before: State, how: How) => void} follow
   * @param {(state: State) => Partial<State>} irrevocable what stays as it is now, if Undo goes back to that state
   */
  constructor(state, follow, irrevocable) {
    this.irrevocable = irrevocable
    this.state = state
    this.follow = follow
    /** What Undo and Redo lead to, on each page. @type {Map<string, {past: State[], future: State[]}>} */
    this.histories = new Map()
    this.gesture = undefined
  }

  /** @param {State} state @returns {{past: State[], future: State[]}} */
  historyOf(state = this.state) {
    const history = this.histories.get(pageOf(state)) ?? { past: [], future: [] }
    this.histories.set(pageOf(state), history)
    return history
  }

  /** @param {Partial<State>} patch @param {How} [how] */
  change(patch, how = {}) {
    const before = this.state
    const state = settled({ ...before, ...patch })
    if ((state.lesson !== before.lesson || state.data?.key !== before.data?.key) && !("pinned" in patch)) state.pinned = null
    const history = this.historyOf(state)
    // All pages share the data, so Undo on another must not take back what was done to them here.
    if (state.data !== before.data)
      for (const other of this.histories.values())
        for (const way of other === history ? [] : ["past", "future"])
          other[way] = other[way].map((each) => (each.data === before.data ? { ...each, data: state.data } : each))
    const alike = (a, b) => a.pinned === b.pinned && a.data?.key === b.data?.key && same(figureOf(a), figureOf(b))
    if (how.edit && !alike(state, before)) {
      if (!how.gesture || how.gesture !== this.gesture) history.past = [...history.past.slice(1 - MOST_UNDOS), before]
      this.gesture = how.gesture
      history.future = []
    }
    if (how.amends && !this.gesture && history.past.length && alike(state, history.past.at(-1))) history.past.pop()
    this.follow((this.state = state), before, how)
  }

  undo() {
    this.travel("past", "future")
  }

  redo() {
    this.travel("future", "past")
  }

  /** @param {"past" | "future"} from @param {"past" | "future"} to */
  travel(from, to) {
    const target = this.historyOf()[from].pop()
    if (!target) return
    const { theme, embed, present } = this.state
    const state = { ...target, theme, embed, present }
    this.historyOf(state)[to].push(this.state)
    this.gesture = undefined
    this.change({ ...state, ...this.irrevocable(state) })
  }
}

/** @param {State} state */
const figureOf = ({ lesson, preset, values, view, layers, number, guess, tilt, data }) => [
  lesson,
  preset,
  Object.entries(values).sort(),
  view,
  layers,
  number,
  guess,
  tilt,
  data?.roles,
  data?.points,
]

/** The values that differ from `usual`, and those named in `always`. */
export const differences = (values, usual, always = []) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => always.includes(name) || !same(value, usual[name])))

/** The controls that differ from the preset, with the user's edited points. @param {State} state @param {any} lesson */
export function valuesOf({ preset, values, data }, lesson) {
  return preset === DATA_PRESET && data?.points && "points" in lesson.controls ? { ...values, points: data.points } : values
}

/** The part of a request that says what to compute. @param {State} state @param {any} lesson its description */
export function subjectOf(state, lesson) {
  const { key, roles, points } = state.data ?? {}
  // A lesson with no points to drag is told of those that were moved in the others.
  const moved = points && state.preset === DATA_PRESET && !("points" in lesson.controls)
  const data = state.data && { key, roles, ...(moved && { points }) }
  return { lesson: state.lesson, preset: state.preset, values: valuesOf(state, lesson), data }
}

/** The change that pins the fit on show. @param {State} state @returns {Partial<State>} */
export function pinning({ preset, values, data }) {
  const own = preset === DATA_PRESET && { data: { ...data, pinned: { roles: data.roles, points: data.points ?? null } } }
  return { pinned: { preset, values }, ...own }
}

/** The state whose fit is pinned. @param {State} state @returns {State} */
export const pinnedState = (state) => ({ ...state, ...state.pinned, data: state.data && { ...state.data, ...state.data.pinned } })

/** The view and the layers on show. @param {State} state @param {any} lesson */
export function lookOf({ preset, view, layers }, lesson) {
  const usual = Object.hasOwn(lesson.presets, preset) ? lesson.presets[preset] : Object.values(lesson.presets)[0]
  return { usual, view: usual.views.includes(view) ? view : usual.view, layers: layers ?? usual.layers }
}
