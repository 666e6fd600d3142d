/** The part of the page's state that a question decides: its numbers, what is hidden, and what the student has moved. */

/** @typedef {import("lsqlab/page/state.js").State} State */
/** @typedef {import("lsqlab/study/answer_store.js").AnswerStore} AnswerStore */

/** @param {any} step @param {string} name a control's */
const isMovable = ({ answer, varied }, name) => (answer.movable ? answer.movable.includes(name) : !varied.includes(name))

/** @param {any} step @param {Record<string, any>} values */
export const movableIn = (step, values, movable = true) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => isMovable(step, name) === movable))

/**
 * No link, Undo or other student's turn may change the question's own numbers, or show its answer before it is closed.
 * @param {any} step @param {AnswerStore} store @param {Pick<State, "values" | "guess">} state @returns {Partial<State>}
 */
export function fixedBy(step, store, state) {
  const [{ values, guess }, revealed] = [store.variant(step), store.done(step)]
  if (!step.state) return { revealed }
  const { preset, hide = null, controls = null } = step.state
  const placed = revealed ? store.record(step).given : state.guess
  const own = { ...movableIn(step, values, false), ...movableIn(step, state.values) }
  return { preset, hide, controls, values: own, revealed, guess: guess ? (placed ?? guess.at) : null }
}

/**
 * A step as the student left it. A goal that was given up shows one way to meet it.
 * @param {any} step @param {AnswerStore} store @returns {Partial<State>}
 */
export function startOf(step, store) {
  const { values, solution } = store.variant(step)
  if (!step.answer) return { values }
  const [record, draft] = [store.record(step), store.draft(step)]
  const checked = { ...values, ...record.values }
  const closed = store.right(step) && record.values ? checked : { ...values, ...solution }
  const left = store.done(step) ? closed : (draft.values ?? checked)
  return fixedBy(step, store, { values: step.answer.kind === "goal" ? left : values, guess: draft.guess ?? null })
}

/** Keep what has been moved, for when the figure comes back to this question. @param {any} step @param {AnswerStore} store @param {State} state */
export function keepDraft(step, store, { values, guess, preset }) {
  if (preset === step.state.preset && !store.done(step)) Object.assign(store.draft(step), { values, guess })
}

/** @param {any} step @param {AnswerStore} store */
export function dropDraft(step, store) {
  Object.assign(store.draft(step), { values: store.variant(step).values, guess: null })
}
