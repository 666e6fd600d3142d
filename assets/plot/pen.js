/** Draws a space's lines, dots and floor with a canvas's pen, or with Bokeh's pen for SVG. */

import { arrow, cropped } from "lsqlab/plot/geometry.js"
import { closures } from "lsqlab/plot/meshes.js"
import { regions } from "lsqlab/plot/shading.js"
import { wash } from "lsqlab/plot/style.js"

/** @typedef {import("lsqlab/plot/mark.js").Mark} Mark */
/** @typedef {import("lsqlab/plot/space.js").Space} Space */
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
 * @param {Pen} pen @param {{x: Column, y: Column, depth: Column}} line @param {(x: number, y: number, depth: number) => boolean} wanted
 */
function strokeWhere(pen, { x, y, depth }, wanted, start = 0, end = x.length) {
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
function marker(pen, shape, x, y, radius) {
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
function fillArrow(pen, x0, y0, x1, y1, width) {
  const corners = arrow(x0, y0, x1, y1, width)
  outline(
    pen,
    corners.map(([x]) => x),
    corners.map(([, y]) => y),
  )
  if (corners.length) pen.fill()
}

/** @param {Space} space @param {Pen} pen @param {Mark} mark @param {(x: number, y: number, depth: number) => boolean} wanted which parts of it */
export function drawMark(space, pen, mark, wanted) {
  const { colours, scale } = space.style
  const { spec, kind } = mark
  if (kind === "bands") return drawBands(space, pen, mark)
  pen.fillStyle = pen.strokeStyle = colours[mark.role]
  if (kind === "surface") {
    Object.assign(pen, {
      lineWidth: Math.max((0.5 + 1.4 * spec.alpha) * scale, 1),
      globalAlpha: mark.strength * (spec.ghost ? 0.35 : 0.5 + 0.5 * spec.alpha),
    })
    return spec.edge && strokeWhere(pen, rim(space, mark), wanted)
  }
  const pixels = space.pixelsOf(mark)
  const { x, y, depth } = pixels
  if (kind === "line") pen.setLineDash(spec.dashes)
  if (kind === "dots" && !spec.hollow) pen.strokeStyle = colours.paper
  pen.lineWidth = (spec.width ?? (spec.hollow ? 2 : 3)) * scale
  for (const [item, [start, end]] of mark.items().entries()) {
    const last = end - 1
    const middle = (column) => (column[start] + column[last]) / 2
    if (!Number.isFinite(x[start] + y[start]) || (kind !== "line" && !wanted(middle(x), middle(y), middle(depth)))) continue
    pen.globalAlpha = mark.alpha * mark.opacity(item)
    if (kind === "line") strokeWhere(pen, pixels, wanted, start, end)
    else if (kind === "arrows") fillArrow(pen, x[start], y[start], x[last], y[last], spec.width * scale)
    else if (kind === "dots") {
      marker(pen, spec.marker, x[start], y[start], (mark.size(start) * scale) / 2)
      if (spec.hollow || (mark.size(start) >= 8 && spec.alpha === 1)) pen.stroke()
      if (!spec.hollow) pen.fill()
    } else if (kind === "area" && !mark.columns.z) {
      outline(pen, x, y, start, end)
      pen.fill()
    }
  }
  pen.setLineDash([])
}

/** Bands lie on the floor, and end at its edges. @param {Space} space @param {Pen} pen @param {Mark} mark */
function drawBands(space, pen, mark) {
  Object.assign(pen, { strokeStyle: space.style.colours.paper, lineWidth: 1 })
  for (const region of regions(mark)) {
    const pixels = space.project(space.slanted(cropped(space.slanted(region, -1), space.pane)))
    const { colour, alpha } = wash(space.style, mark.role, mark.alpha * region.shade)
    outline(pen, pixels.x, pixels.y)
    Object.assign(pen, { fillStyle: colour, globalAlpha: alpha })
    pen.fill("evenodd")
    pen.globalAlpha = 0.3
    pen.stroke()
  }
}

/** A surface's free edges, as one line. @param {Space} space @param {Mark} mark */
function rim(space, mark) {
  const { rows, columns, roundRows, roundColumns } = closures(mark)
  const run = (first, step, count) => [...Array.from({ length: count }, (_, k) => first + k * step), -1]
  const nodes = [
    ...(roundRows ? [] : [...run(0, 1, columns), ...run((rows - 1) * columns, 1, columns)]),
    ...(roundColumns ? [] : [...run(0, columns, rows), ...run(columns - 1, columns, rows)]),
  ]
  const { x, y, depth } = space.pixelsOf(mark)
  const along = (column) => nodes.map((node) => column[node] ?? NaN)
  return { x: along(x), y: along(y), depth: along(depth) }
}
