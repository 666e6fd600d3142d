/** The page's one state, and the one function that changes it. All else on the page is derived from it. */

import { displayIn, displayOf } from "lsqlab/page/display_state.js"
import { sameFigure, settled, UNTOUCHED } from "lsqlab/page/figure_state.js"
import { endsRoute, outsideSteps, pageOf } from "lsqlab/page/location_state.js"

/**
 * @typedef {import("lsqlab/page/location_state.js").Location & import("lsqlab/page/figure_state.js").Figure &
 *   import("lsqlab/page/display_state.js").Display} State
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

const MOST_UNDOS = 200

/** The state before the first move, which chooses a preset. @param {Protocol.Settings} settings @returns {State} */
export function blankState(settings) {
  const location = { ...outsideSteps(settings), lesson: settings.first, slide: 0, route: settings.route }
  return { ...location, ...UNTOUCHED, preset: "", pinned: null, data: settings.data, ...displayIn(new URLSearchParams()) }
}

const alike = (a, b) => a.lesson === b.lesson && a.number === b.number && sameFigure(a, b)

export class Store {
  /**
   * @param {State} state @param {(state: State, before: State, how: How) => void} follow
   * @param {(state: State) => State} irrevocable that state with what must stay as it is now, if Undo goes back to it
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
    // A pin belongs to one lesson and one file.
    if ((state.lesson !== before.lesson || state.data?.key !== before.data?.key) && state.pinned === before.pinned)
      state.pinned = null
    const history = this.historyOf(state)
    // All pages share the data, so Undo on another must not take back what was done to them here.
    if (state.data !== before.data)
      for (const other of this.histories.values())
        for (const way of other === history ? [] : ["past", "future"])
          other[way] = other[way].map((each) => (each.data === before.data ? { ...each, data: state.data } : each))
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
    const state = { ...target, ...displayOf(this.state), ...(endsRoute(target.list) && { route: target.route }) }
    this.historyOf(state)[to].push(this.state)
    this.gesture = undefined
    this.change(this.irrevocable(state))
  }
}
