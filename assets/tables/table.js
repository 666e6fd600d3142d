/** Reads a table of frames, as `packing` in viz/tables/tabulate.py wrote it. */

import { expand } from "lsqlab/tables/columns.js"

/**
 * @typedef {object} Table
 * @property {any} scene
 * @property {string | null} source what is said of the user's data
 * @property {Record<string, any>} values of every control. Those of the axes vary from frame to frame.
 * @property {[string, any[]][]} axes the frames run through these, the last fastest
 * @property {Record<string, any>[]} extras the values of the axes in the frames that follow those
 * @property {boolean} exact whether the scene is right for every frame
 * @property {Record<string, Record<string, any>>} marks
 * @property {Record<string, (string | null)[]>} readouts each list, here and below, has one item a frame or one for all
 * @property {any[]} landmarks
 * @property {Record<string, number>[]} adopted
 * @property {string[]} status
 * @property {Uint8Array} planes
 */

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))

/** @param {{header: any, body: Uint8Array}} unpacked */
export const tableOf = ({ header, body }) => ({ ...header, planes: body })

/** @param {any[]} list @param {number} index */
const pick = (list, index) => list[list.length > 1 ? index : 0]

/** @param {Table} table @param {number} index @param {string[]} marks */
export function frameOf(table, index, marks) {
  const columns = (name) => [name, mapValues(table.marks[name] ?? {}, (column) => expand(column, table.planes, index))]
  const readouts = Object.entries(table.readouts).map(([name, texts]) => [name, pick(texts, index)])
  return {
    marks: Object.fromEntries(marks.map(columns)),
    readouts: Object.fromEntries(readouts.filter(([, text]) => text !== null)),
    landmarks: pick(table.landmarks, index),
    adopted: pick(table.adopted, index),
    status: pick(table.status, index),
  }
}

/** The frame with just these values of the axes, or -1. @param {Table} table @param {Record<string, any>} values */
function indexOf({ axes, extras }, values) {
  const places = axes.map(([name, stops]) => stops.indexOf(values[name]))
  if (!places.includes(-1)) return places.reduce((index, place, k) => index * axes[k][1].length + place, 0)
  const extra = extras.findIndex((point) => axes.every(([name]) => point[name] === values[name]))
  return extra < 0 ? -1 : axes.reduce((count, [, stops]) => count * stops.length, 1) + extra
}

/**
 * The reply that Python would give to a request for a frame, if the table holds that very state.
 * @param {Table} table of the request's lesson, preset and data @param {any} request @param {Record<string, any>} controls
 */
export function exactReply(table, { lesson, preset, values: asked, marks, scene }, controls) {
  const values = { ...table.scene.usual, ...asked }
  const index = indexOf(table, values)
  if (index < 0 || !table.exact || !marks.every((name) => name in table.marks)) return undefined
  const adopted = pick(table.adopted, index)
  const fits = ([name, value]) => {
    const { camera, bounds } = controls[name] ?? {}
    // No frame depends on the camera, or on a value that a rule replaces. Python must still refuse a bad one.
    if (camera || name in adopted) return typeof value === "number" && value >= bounds[0] && value <= bounds[1]
    return table.axes.some(([axis]) => axis === name) || JSON.stringify(value) === JSON.stringify(table.values[name])
  }
  if (!Object.entries(values).every(fits)) return undefined
  return {
    lesson,
    preset,
    values: { ...values, ...adopted },
    source: table.source,
    frame: frameOf(table, index, marks),
    ...(table.scene.key !== scene && { scene: table.scene }),
  }
}
