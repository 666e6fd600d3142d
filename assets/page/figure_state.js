/** The part of the state that says what the figure shows. */

import { same } from "lsqlab/page/dom.js"

/**
 * @typedef {object} Changes what a step or the visitor has done to an example. Each move starts them afresh.
 * @property {Protocol.Values} values controls that differ from the preset; text, until a host has read it
 * @property {string | null} view null, here and below, is the preset's own
 * @property {string[] | null} layers
 * @property {string[] | null} plots
 * @property {string[] | null} controls
 * @property {string[] | null} readouts
 * @property {string[] | null} hide
 * @property {number[] | null} guess where the student has put their line or point
 * @property {number | null} tilt of 3-D plots that have no slider for it, in degrees
 *
 * @typedef {object} Passing changes that are no edit, so they alone leave nothing to undo
 * @property {boolean} revealed whether what `hide` names is now on show
 * @property {number} lines of a derivation, unfolded
 * @property {{control: string, index: number} | null} chosen
 * @property {Record<string, {text: string, sentence: string}>} drafts what is typed in a box that the host refused, and why
 *
 * @typedef {object} Sources what is fitted. The pin and the data outlast a move.
 * @property {string} preset
 * @property {{preset: string, values: Protocol.Values} | null} pinned the fit that stays as a ghost
 * @property {Protocol.Settings["data"] & {pinned?: {roles: Protocol.Roles, points: number[][] | null}} | null} data the user's file as the data dialog
 *   gave it, and under `pinned` the roles and points of a pinned fit, which must stay out of links
 *
 * @typedef {Sources & Changes & Passing} Figure
 */

export const DATA_PRESET = "data"
const USUAL_LISTS = { layers: null, plots: null, controls: null, readouts: null, hide: null }
export const LISTS = Object.keys(USUAL_LISTS)
const UNCHANGED = { values: {}, view: null, ...USUAL_LISTS, guess: null, tilt: null }

/** A figure with nothing done to it. @type {Changes & Passing} */
export const UNTOUCHED = { ...UNCHANGED, revealed: false, lines: 1, chosen: null, drafts: {} }

/** Whether no edit lies between two figures. @param {Figure} a @param {Figure} b */
export function sameFigure(a, b) {
  const edits = (figure) => {
    const { preset, data } = figure
    const changes = Object.keys(UNCHANGED).map((key) => (key === "values" ? Object.entries(figure.values).sort() : figure[key]))
    return [preset, data?.key, data?.roles, data?.points, changes]
  }
  return a.pinned === b.pinned && same(edits(a), edits(b))
}

/** The user's own points belong to their data, so they follow it from lesson to lesson and stay out of links. */
export function settled(state) {
  if (state.preset !== DATA_PRESET || !state.data || !("points" in state.values)) return state
  const { points, ...values } = state.values
  return { ...state, values, data: { ...state.data, points } }
}

/** The values that differ from `usual`, and those named in `always`. */
export const differences = (values, usual, always = []) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => always.includes(name) || !same(value, usual[name])))

/** The controls that differ from the preset, with the user's edited points. @param {Figure} figure @param {Protocol.Lesson} lesson */
export function valuesOf({ preset, values, data }, lesson) {
  return preset === DATA_PRESET && data?.points && "points" in lesson.controls ? { ...values, points: data.points } : values
}

/** The part of a request that says what to compute. @param {Figure} figure @param {Protocol.Lesson} lesson */
export function subjectOf(figure, lesson) {
  const { preset, data } = figure
  // A lesson with no points to drag is told of those that were moved in the others.
  const moved = preset === DATA_PRESET && !("points" in lesson.controls) && data?.points
  const choice = data && { key: data.key, roles: data.roles, ...(moved && { points: moved }) }
  return { lesson: lesson.name, preset, values: valuesOf(figure, lesson), data: choice }
}

/** The change that pins the fit on show. @param {Figure} figure @returns {Partial<Figure>} */
export function pinning({ preset, values, data }) {
  const own = preset === DATA_PRESET && data && { data: { ...data, pinned: { roles: data.roles, points: data.points ?? null } } }
  return { pinned: { preset, values }, ...own }
}

/** The state whose fit is pinned. @template {Figure} T @param {T} state @returns {T} */
export const pinnedState = (state) => ({ ...state, ...state.pinned, data: state.data && { ...state.data, ...state.data.pinned } })

/** The view and the layers on show. @param {Figure} figure @param {Protocol.Lesson} lesson */
export function lookOf({ preset, view, layers }, lesson) {
  const usual = Object.hasOwn(lesson.presets, preset) ? lesson.presets[preset] : Object.values(lesson.presets)[0]
  return { usual, view: view && usual.views.includes(view) ? view : usual.view, layers: layers ?? usual.layers }
}
