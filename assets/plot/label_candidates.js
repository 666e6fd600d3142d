/** What each label says, and where it would like to be: beside its mark, or at the edge with an arrow if the mark has left. */

import { clamp, fill, typographic } from "lsqlab/page/dom.js"
import { closest, trace } from "lsqlab/plot/geometry.js"
import { font, textWidth } from "lsqlab/plot/style.js"

/** @typedef {import("lsqlab/plot/drawing.js").Drawing} Drawing */
/** @typedef {import("lsqlab/plot/mark.js").Mark} Mark */
/** @typedef {[x: number, y: number, dx: number, dy: number, cost: number]} Anchor a place, and the way from it to the label */
/**
 * A label that wants a place.
 * @typedef {object} Candidate
 * @property {string} key the same from frame to frame
 * @property {string} text
 * @property {string} role
 * @property {Mark} [mark]
 * @property {boolean} [quiet] small, and left out if there is no room close by
 * @property {Anchor[]} [anchors] best first
 * @property {number} [gap] pixels from an anchor
 * @property {boolean} [still] never moved from its one anchor
 * @property {boolean} [edge] points at something out of sight
 * @property {string} [corner] in place of anchors
 * @property {number[] | null} [outside] where that corner is, if it is in the margin
 * @property {boolean} [axis] an axis's title
 */

const ARROWS = "→↘↓↙←↖↑↗"
const SIDES = [
  [1, 0],
  [0, -1],
  [-1, 0],
  [0, 1],
  [0.7, -0.7],
  [-0.7, -0.7],
  [0.7, 0.7],
  [-0.7, 0.7],
]
const SHIFTS = [0, ...[0.05, 0.1, 0.17, 0.25, 0.35, 0.45, 0.55, 0.7, 0.85].flatMap((shift) => [-shift, shift])]
const EDGE_STEPS = [0, ...[1, 2, 3, 4, 6, 8, 11, 15].flatMap((step) => [step, -step])]
export const SPACING = 7 // pixels between the places on a line

/** @param {number} x @param {number} y @param {number[]} [side] @returns {Anchor[]} */
const around = (x, y, side) =>
  (side ? [side, ...SIDES] : SIDES).map(([dx, dy], i) => [x, y, dx, dy, side && i ? 2 + 0.1 * i : 0.2 * i])

/** @param {Drawing} plot @param {Mark} mark @returns {Candidate[]} */
export function labelCandidates(plot, mark) {
  const { label = "", away, ghost, corner, decimals, quiet } = mark.spec
  if (!label && !away) return []
  const { frame, pinned } = plot.figure.shown
  const words = (template) => fill(template ?? "", ((ghost && pinned) || frame).readouts)
  const candidate = (i, text) => ({ key: `${plot.marks.indexOf(mark)}/${i}`, text, mark, quiet, role: mark.role })
  if (corner) return [{ ...candidate(0, words(label)), corner }].filter(({ text }) => text)
  const number = (i) => typographic(mark.target.value[i].toFixed(decimals).replace(/^-(?=[0.]*$)/, ""))
  const several = Array.isArray(label) || decimals !== undefined
  return (several ? mark.items() : [[0, mark.columns.x.length]]).flatMap(([start, end], i) => {
    if (decimals !== undefined && !Number.isFinite(mark.target.value?.[i])) return []
    const template = Array.isArray(label) ? label[i] : label
    const text = words(decimals === undefined ? template : template?.replace("{#}", number(i)))
    const found = beside(plot, mark, start, end) ?? atEdge(plot, mark, start, end, away === undefined ? text : words(away), text)
    return found && (found.text ?? text) ? [{ ...candidate(i, text), ...found }] : []
  })
}

/**
 * Places for the label of some of a mark's vertices, if any of that part is in sight.
 * @param {Drawing} plot @param {Mark} mark @returns {Partial<Candidate> | null}
 */
function beside(plot, mark, start, end) {
  const { box, style } = plot
  const { x, y } = plot.pixelsOf(mark)
  const { at, side, width = 0 } = mark.spec
  const radius = (i) => ((mark.kind === "dots" ? mark.size(i) : width) / 2) * style.scale
  const seen = (i) => Math.max(-x[i], -y[i], x[i] - box.width, y[i] - box.height) <= radius(i) + 1
  if (mark.kind === "arrows") {
    const tip = Math.max(x.subarray(start, end).findLastIndex(Number.isFinite), 0) + start
    const length = Math.hypot(x[tip] - x[tip - 1], y[tip] - y[tip - 1]) || 1
    if (seen(tip))
      return {
        anchors: around(x[tip], y[tip], side ?? [(x[tip] - x[tip - 1]) / length, (y[tip] - y[tip - 1]) / length]),
        gap: 0.4 * style.size,
      }
  }
  const places = mark.joined ? trace(x, y, box, SPACING, start, end) : []
  if (places.length) {
    const anchors = SHIFTS.filter((shift) => at + shift >= 0 && at + shift <= 1).flatMap((shift) => {
      const [px, py, nx, ny] = places[Math.round((at + shift) * (places.length - 1))]
      const wrong = (way) => (side ? 2 * Number(way * (nx * side[0] + ny * side[1]) < 0) : 0.5 * Number(way * ny > 0))
      return [1, -1].map((way) => /** @type {Anchor} */ ([px, py, way * nx, way * ny, 8 * Math.abs(shift) + wrong(way)]))
    })
    return { anchors, gap: 0.2 * style.size + radius(0) }
  }
  const shown = []
  for (let i = start; i < end; i++) if (seen(i)) shown.push(i)
  if (!shown.length) return null
  const [first] = shown
  if (side && !side[0] && !side[1]) return { anchors: [[x[first], y[first], 0, 0, 0]], gap: 0, still: true }
  // A cloud's label may go by any of its dots.
  const others = mark.kind === "dots" ? shown.filter((_, k) => k && k % Math.ceil(shown.length / 8) === 0) : []
  const anchors = [first, ...others].flatMap((i, k) =>
    around(x[i], y[i], side).map((anchor) => /** @type {Anchor} */ (anchor.with(4, anchor[4] + (k ? 3 : 0)))),
  )
  return { anchors, gap: mark.kind === "dots" ? radius(first) + 0.35 * style.size : 0.15 * style.size }
}

/**
 * An arrow towards a mark that is wholly out of sight.
 * @param {Drawing} plot @param {Mark} mark @returns {Partial<Candidate> | null}
 */
function atEdge(plot, mark, start, end, long, brief) {
  const { box, style } = plot
  const { x, y } = plot.pixelsOf(mark)
  const point = closest(x, y, [box.width / 2, box.height / 2], mark.joined, start, end)
  if (point.index < 0 || !long || mark.spec.quiet || !["dots", "line", "arrows", "note"].includes(mark.kind)) return null
  const [px, py] = [clamp(point.x, 0, box.width), clamp(point.y, 0, box.height)]
  const arrow = ARROWS.at(Math.round(Math.atan2(Math.sign(point.y - py), Math.sign(point.x - px)) / (Math.PI / 4)))
  // Along the edge is best. But dots may crowd the place where the mark left, so the label may also move inwards.
  const [sideways, upright] = point.x === px ? [1, 2] : [2, 1]
  const anchors = EDGE_STEPS.flatMap(
    (k) =>
      /** @type {Anchor[]} */ ([
        [px + 3 * k * style.size, py, 0, 0, sideways * Math.abs(k)],
        [px, py + 1.4 * k * style.size, 0, 0, upright * Math.abs(k)],
      ]),
  )
  const fits = textWidth(`${arrow} ${long}`, font(style, false)) < box.width
  return { text: `${arrow} ${fits ? long : brief || long}`, anchors, gap: 0, edge: true }
}
