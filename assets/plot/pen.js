/** Draws a space's lines, dots and floor with a canvas's pen, or with Bokeh's pen for SVG. */

import { arrow } from "lsqlab/plot/geometry.js"

/** @typedef {import("lsqlab/plot/geometry.js").Column} Column */
/** @typedef {CanvasRenderingContext2D} Pen */

const STEP = 5
/** Corners, the angle of the first from straight up in turns, and radii in turn. */
const MARKERS = {
  square: [4, 1 / 8, [1.3]],
  diamond: [4, 0, [1.1, 0.8]],
  triangle: [3, 0, [1.15]],
  inverted_triangle: [3, 1 / 2, [1.15]],
  star: [10, 0, [1.15, 0.46]],
  x: [8, 1 / 8, [1.1, 0.2]],
  cross: [8, 0, [1.1, 0.2]],
}

/** Begin a path through vertices. @param {Pen} pen @param {Column} x @param {Column} y */
export function outline(pen, x, y, start = 0, end = x.length) {
  pen.beginPath()
  for (let i = start, down = false; i < end; i++) {
    const known = Number.isFinite(x[i] + y[i])
    if (known) pen[down ? "lineTo" : "moveTo"](x[i], y[i])
    down = known
  }
}

/**
 * Stroke the parts of a line at which `wanted` holds, keeping its dashes where they would be.
 * @param {Pen} pen @param {{x: Column, y: Column, depth?: Column}} line @param {(x: number, y: number, depth: number) => boolean} wanted
 */
export function strokeWhere(pen, { x, y, depth }, wanted, start = 0, end = x.length) {
  let [walked, down] = [0, false]
  const lift = () => {
    if (down) pen.stroke()
    down = false
  }
  for (let i = start + 1; i < end; i++) {
    const [dx, dy, dz] = [x[i] - x[i - 1], y[i] - y[i - 1], depth[i] - depth[i - 1]]
    const length = Math.sqrt(dx * dx + dy * dy)
    if (!(length >= 0)) lift()
    const pieces = Math.min(Math.ceil(length / STEP), 400)
    for (let k = 0; k < pieces; k++) {
      const t = (k + 0.5) / pieces
      const shown = wanted(x[i - 1] + t * dx, y[i - 1] + t * dy, depth[i - 1] + t * dz)
      const [px, py] = [x[i - 1] + (k / pieces) * dx, y[i - 1] + (k / pieces) * dy]
      if (shown && !down) {
        pen.lineDashOffset = walked + (k / pieces) * length
        pen.beginPath()
        pen.moveTo(px, py)
        down = true
      } else if (!shown && down) {
        pen.lineTo(px, py)
        lift()
      }
    }
    if (down) pen.lineTo(x[i], y[i])
    walked = length >= 0 ? walked + length : 0
  }
  lift()
  pen.lineDashOffset = 0
}

/** Begin a marker's path. @param {Pen} pen @param {string} shape */
export function marker(pen, shape, x, y, radius) {
  pen.beginPath()
  const [corners, phase, radii] = MARKERS[shape] ?? [0]
  if (!corners) pen.arc(x, y, radius, 0, 2 * Math.PI)
  for (let k = 0; k < corners; k++) {
    const [angle, reach] = [2 * Math.PI * (phase + k / corners), radius * radii[k % radii.length]]
    pen[k ? "lineTo" : "moveTo"](x + reach * Math.sin(angle), y - reach * Math.cos(angle))
  }
  pen.closePath()
}

/** @param {Pen} pen */
export function fillArrow(pen, x0, y0, x1, y1, width) {
  const corners = arrow(x0, y0, x1, y1, width)
  outline(pen, corners.map(([x]) => x), corners.map(([, y]) => y))
  if (corners.length) pen.fill()
}
