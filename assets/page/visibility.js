/** What of a frame is in sight: its view and layers, and what is hidden until it is revealed. */

import { lookOf } from "lsqlab/page/figure_state.js"

const UNTOLD = "?"

/** The names of the readouts that `hide` names, itself or by their colour, and of those that round them. @param {string[]} hide @param {Protocol.Lesson} lesson */
export const namedIn = (hide, lesson) => [
  ...hide,
  ...lesson.readouts.filter(({ role, rounds }) => [role, ...rounds].some((word) => hide.includes(word))).map(({ name }) => name),
]

/** Readouts with a question mark for each of these. */
export const masked = (readouts, names) => ({ ...readouts, ...Object.fromEntries(names.map((name) => [name, UNTOLD])) })

/**
 * @param {import("lsqlab/page/state.js").State} state @param {Protocol.Lesson} lesson
 * @param {any} shown the host's reply @param {boolean} complete whether the host answers for every control
 */
export function visibilityOf(state, lesson, { frame, values, preset }, complete) {
  const { view, layers } = lookOf(state, lesson)
  const hide = state.revealed ? [] : (state.hide ?? [])
  if (hide.length) {
    // Any number that the lesson does not vouch for might give the answer away, and so might a landmark.
    const harmless = new Set([...Object.keys(lesson.controls), ...lesson.given, ...lesson.readouts.map(({ name }) => name)])
    const unvouched = Object.keys(frame.readouts).filter((name) => !harmless.has(name))
    frame = { ...frame, readouts: masked(frame.readouts, [...namedIn(hide, lesson), ...unvouched]), landmarks: {} }
  }
  const isOn = (word) => {
    const [name, value = "true"] = word.split("=")
    const layerOn = layers.includes(name) && Object.hasOwn(lesson.layers, name) && (complete || !lesson.layers[name].live)
    return name === view || name === preset || layerOn || String(values[name]) === value
  }
  /** Whether every word of a condition names the view, the preset, a layer that is on or a control's value. */
  const holds = (condition) =>
    !condition || condition.split(" ").every((term) => term.replace("!", "").split("|").some(isOn) !== term.startsWith("!"))
  return { view, layers, frame, holds, hidden: new Set(hide), hiding: hide.length > 0 }
}
