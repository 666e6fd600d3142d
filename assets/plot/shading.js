/** Turns a cost into shaded regions between its contours, and values into a picture's pixels. */

import { mix } from "lsqlab/plot/style.js"

/** @typedef {import("lsqlab/plot/mark.js").Mark} Mark */
/** @typedef {{x: number[], y: number[], shade: number}} Region loops with a NaN after each, filled even-odd */

const FINE_NODES = 140
const PHOTO = [
  [17, 27, 46],
  [250, 250, 252],
]

/** Catmull–Rom along each row, which is exact for a quadratic. The result is transposed. */
function refine(values, rows, columns, factor) {
  const fine = (columns - 1) * factor + 1
  const result = new Float64Array(rows * fine)
  for (let row = 0; row < rows; row++) {
    const start = row * columns
    for (let j = 0; j < columns - 1; j++) {
      const [b, c] = [values[start + j], values[start + j + 1]]
      const [before, after] = [j ? values[start + j - 1] : NaN, j + 2 < columns ? values[start + j + 2] : NaN]
      const a = before === before ? before : after === after ? 3 * (b - c) + after : 2 * b - c
      const d = after === after ? after : 3 * (c - b) + a
      for (let k = 0; k <= factor; k++) {
        const t = k / factor
        result[(j * factor + k) * rows + row] =
          b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
      }
    }
  }
  return result
}

/**
 * Marching squares: for each level, the loops round all that lies below it, as fractions of the grid.
 * @param {Float64Array} values @param {number} rows @param {number} columns @param {number[]} levels rising
 */
function loops(values, rows, columns, levels) {
  // A border above every level closes the loops. An edge is named by its first node and its direction.
  const stride = columns + 2
  const band = new Uint8Array(stride * (rows + 2)).fill(levels.length)
  for (let i = 0; i < rows; i++)
    for (let j = 0; j < columns; j++) {
      let k = levels.length
      while (k && values[i * columns + j] < levels[k - 1]) k--
      band[(i + 1) * stride + j + 1] = k
    }
  const links = levels.map(() => new Map())
  for (let n = 0; n < band.length - stride - 1; n++) {
    if (band[n] === band[n + 1] && band[n] === band[n + stride] && band[n] === band[n + stride + 1]) continue
    const corners = [band[n], band[n + 1], band[n + stride + 1], band[n + stride]]
    const edges = [2 * n, 2 * n + 3, 2 * (n + stride), 2 * n + 1]
    for (let k = Math.min(...corners); k < Math.max(...corners); k++)
      for (let side = 0; side < 4; side++) {
        if (!(corners[side] <= k && corners[(side + 1) % 4] > k)) continue
        let next = (side + 1) % 4
        while (corners[(next + 1) % 4] > k) next = (next + 1) % 4
        links[k].set(edges[side], edges[next])
      }
  }
  const value = (i, j) => (i >= 0 && j >= 0 && i < rows && j < columns ? values[i * columns + j] : NaN)
  return links.map((next, k) => {
    const x = []
    const y = []
    for (const [first] of next) {
      for (let edge = first; next.has(edge);) {
        const [i, j, down] = [Math.floor((edge >> 1) / stride) - 1, ((edge >> 1) % stride) - 1, edge & 1]
        const [a, b] = [value(i, j), value(i + down, j + 1 - down)]
        const t = Number.isFinite(a + b) ? (levels[k] - a) / (b - a) : Number(!Number.isFinite(a))
        x.push((j + t * (1 - down)) / (columns - 1))
        y.push((i + t * down) / (rows - 1))
        const after = next.get(edge)
        next.delete(edge)
        edge = after
      }
      x.push(NaN)
      y.push(NaN)
    }
    return { x, y }
  })
}

/** @param {Mark} mark @returns {Region[]} */
function fieldRegions({ columns: { x, y, value, shape }, spec: { low, high, steps, power } }) {
  const [rows, columns] = Array.from(shape, Math.round)
  const factor = Math.ceil(FINE_NODES / Math.max(rows, columns))
  const [tall, wide] = [rows, columns].map((count) => (count - 1) * factor + 1)
  const levels = Array.from({ length: steps }, (_, k) => low + (high - low) * ((k + 1) / steps) ** (1 / power))
  return loops(refine(refine(value, rows, columns, factor), wide, rows, factor), tall, wide, levels).map((loop, k) => ({
    x: loop.x.map((t) => x[0] + t * (x[1] - x[0])),
    y: loop.y.map((t) => y[2] + t * (y[0] - y[2])),
    shade: (1 - k / steps) ** 1.25,
  }))
}

/** @param {Mark} mark @returns {Region[]} */
function bandRegions({ columns: { x, y, shade } }) {
  const length = x.length / shade.length
  const ring = (column, k) => Array.from(column.subarray(k * length, (k + 1) * length))
  return Array.from(shade, (depth, k) => ({ x: ring(x, k), y: ring(y, k), shade: depth })).filter((region) =>
    Number.isFinite(region.x[0]),
  )
}

/**
 * The regions of a field or of bands, innermost first. Each leaves out those inside it.
 * @param {Mark} mark @returns {Region[]}
 */
export function regions(mark) {
  if (!mark.columns.x.length) return []
  const nested = mark.kind === "field" ? fieldRegions(mark) : bandRegions(mark)
  // A hole runs backwards, since Bokeh before 3.9 fills by winding and not even-odd. Its closing NaN stays last.
  const hole = (loop = []) => loop.slice(0, -1).reverse().concat(loop.slice(-1))
  return nested.map(({ x, y, shade }, k) => ({ x: x.concat(hole(nested[k - 1]?.x)), y: y.concat(hole(nested[k - 1]?.y)), shade }))
}

/**
 * Each picture of an image mark as RGBA words, bottom row first.
 * @param {Mark} mark @param {import("lsqlab/plot/style.js").Style} style
 */
export function pictures({ columns: { value, shape }, spec: { low, high, negative }, role }, { rgb }) {
  if (!value?.length) return []
  const stops = negative ? [rgb[negative], rgb.paper, rgb[role]] : [PHOTO[0], mix(PHOTO[0], PHOTO[1], 0.5), PHOTO[1]]
  const bytes = new Uint8ClampedArray(4 * 256)
  for (let i = 0; i < 256; i++) bytes.set([...mix(stops[i >> 7], stops[(i >> 7) + 1], (i % 128) / 127), 255], 4 * i)
  const palette = new Uint32Array(bytes.buffer)
  const [rows, columns] = Array.from(shape, Math.round)
  return Array.from({ length: Math.floor(value.length / (rows * columns)) }, (_, k) => {
    const words = new Uint32Array(rows * columns)
    for (let i = 0; i < rows; i++)
      for (let j = 0; j < columns; j++) {
        const level = (255 * (value[(k * rows + i) * columns + j] - low)) / (high - low)
        words[(rows - 1 - i) * columns + j] = palette[Math.round(Math.min(Math.max(level, 0), 255))] ?? 0
      }
    return { words, shape: [rows, columns] }
  })
}
