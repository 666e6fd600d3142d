/** One mark of one plot: its columns in the newest frame, and as drawn while it eases there. */

import { lerp, strokes } from "lsqlab/plot/geometry.js"

/** @typedef {Record<string, Float64Array>} Columns */
/** @typedef {{x: Float64Array, y: Float64Array, depth?: Float64Array}} Pixels only a 3-D plot's have a depth */
/** @typedef {Record<string, string | Float64Array | number[]>} Sent base64 from Python, or numbers */

const EMPTY = new Float64Array()
const CROWD = 100
const GHOST = 0.35

/** @param {Sent[string]} column */
function decode(column) {
  if (Array.isArray(column)) return Float64Array.from(column, (value) => value ?? NaN)
  if (typeof column !== "string") return column
  const colon = column.indexOf(":")
  const text = atob(column.slice(colon + 1))
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  if (colon < 0) return new Float64Array(bytes.buffer)
  const origin = Number(column.slice(0, colon))
  return new Float64Array(new Float32Array(bytes.buffer)).map((offset) => origin + offset)
}

const equal = (a, b) => a === b || (typeof a === "object" && a.length === b?.length && a.every((v, i) => Object.is(v, b[i])))

export class Mark {
  /** @type {Sent | null} */
  sent = null
  /** @type {Columns} */
  target = { x: EMPTY, y: EMPTY }
  columns = this.target
  /** Where its easing began. @type {Columns | null} */
  from = null
  visible = false
  /** Less than 1 while another concept is pointed at. */
  strength = 1
  /** Whether it must be drawn again. */
  stale = true
  /** @type {Pixels | null} */
  pixels = null

  /** @param {any} spec a mark's description, from viz/lessons/kit/marks.py */
  constructor(spec) {
    this.spec = spec
    /** @type {string} */
    this.kind = spec.kind
    /** @type {string} */
    this.role = spec.role
    this.fixed = Object.fromEntries(Object.entries(spec.fixed ?? {}).map(([name, column]) => [name, decode(column)]))
    /** Whether its vertices are joined, or are points. */
    this.joined = spec.kind !== "dots" && spec.kind !== "note"
  }

  /** Whether its layer is on and, if it is a ghost, a frame is pinned. @param {import("lsqlab/plot/figure.js").Shown} shown */
  isOn({ pinned, holds }) {
    const { ghost, layer } = this.spec
    return Boolean(!ghost || pinned) && (!layer || holds(layer))
  }

  /** Take a frame's columns, or null to hide the mark. Says if they are new. @param {Sent | null} sent */
  take(sent) {
    const [before, names] = [this.sent, Object.keys(sent ?? {})]
    if (
      sent === before ||
      (sent && before && names.length === Object.keys(before).length && names.every((name) => equal(sent[name], before[name])))
    )
      return false
    this.sent = sent
    this.visible = Boolean(sent)
    this.target = {
      x: EMPTY,
      y: EMPTY,
      ...(sent && this.fixed),
      ...(sent && Object.fromEntries(names.map((name) => [name, decode(sent[name])]))),
    }
    // A mark that is nothing but gaps is left out.
    if (!this.target.x.some(Number.isFinite)) this.target = { x: EMPTY, y: EMPTY }
    return true
  }

  /** Go a fraction of the way to the target. Columns that cannot be paired go there at once. @param {number} t */
  ease(t) {
    const { from, target } = this
    if (this.columns === target) return
    const paired = t < 1 && from && Object.keys(target).every((name) => from[name]?.length === target[name].length)
    const between = (name, start) =>
      target[name].map((to, i) => (name !== "shape" && Number.isFinite(start[i]) ? lerp(start[i], to, t) : to))
    this.columns = paired ? Object.fromEntries(Object.keys(target).map((name) => [name, between(name, from[name])])) : target
    this.stale = true
    this.pixels = null
  }

  /** The vertices of each item: a stroke, or a point. @returns {[number, number][]} */
  items() {
    const { x, y } = this.columns
    return this.joined ? strokes(x, y) : Array.from(x, (_, i) => [i, i + 1])
  }

  /** How opaque the whole mark is. Hundreds of solid dots would hide the line that runs through them. */
  get alpha() {
    const crowded = this.kind === "dots" && this.role === "data" && this.columns.x.length > CROWD
    return (this.spec.alpha ?? 1) * this.strength * (this.spec.ghost || crowded ? GHOST : 1)
  }

  /** One item's share of that. @param {number} i */
  opacity(i) {
    const { opacity } = this.columns
    return opacity?.length ? Math.min(Math.max(opacity[i] ?? opacity[0], 0), 1) || 0 : 1
  }

  /** A dot's diameter, before it is scaled with the type. @param {number} i */
  size(i) {
    return this.spec.size === "size" ? (this.columns.size?.[i] ?? 0) : this.spec.size
  }
}
