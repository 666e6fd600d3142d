/** Turns a space's surfaces and flat areas into coloured triangles. */

import { tint } from "lsqlab/plot/style.js"

/** @typedef {import("lsqlab/plot/mark.js").Mark} Mark */
/**
 * @typedef {object} Mesh
 * @property {Float64Array} x pixels
 * @property {Float64Array} y
 * @property {Float64Array} depth grows away from the eye
 * @property {number[]} triangles three nodes each
 * @property {Float32Array[]} faces red, green, blue and opacity at each node, for either side
 * @property {Float32Array | null} rings whole numbers on the contours
 * @property {number} alpha
 */

const SHADES = 128
const LIGHT = [-0.48, 0.62, 0.62] // right, up and towards the eye

/** Whether a grid's first and last rows, and columns, are the same nodes. @param {Mark} mark */
export function closures({ columns: { x, y, z, shape } }) {
  const [rows, columns] = Array.from(shape, Math.round)
  const apart = (a, b) => Math.hypot(x[a] - x[b], y[a] - y[b], z[a] - z[b])
  const [row, column] = [(rows >> 1) * columns, columns >> 1]
  const closed = (first, last, step) => apart(first, last) < 0.2 * apart(first, first + step)
  return {
    rows,
    columns,
    roundRows: closed(column, column + (rows - 1) * columns, columns),
    roundColumns: closed(row, row + columns - 1, 1),
  }
}

/**
 * A surface's mesh. Its colour deepens downwards, and its upper side is the paler.
 * @param {Mark} mark @param {Required<import("lsqlab/plot/mark.js").Pixels>} pixels @param {import("lsqlab/plot/style.js").Style} style @returns {Mesh}
 */
export function surfaceMesh(mark, { x, y, depth }, { rgb }) {
  const { z, shade, x: east, y: north } = mark.columns
  const { rows, columns, roundRows, roundColumns } = closures(mark)
  let [low, high, winding] = [Infinity, -Infinity, 0]
  for (const height of z) if (height === height) [low, high] = [Math.min(low, height), Math.max(high, height)]
  const triangles = []
  for (let i = 0; i < rows - 1; i++)
    for (let a = i * columns; a < (i + 1) * columns - 1; a++) {
      const [b, c, d] = [a + 1, a + columns + 1, a + columns]
      if (!Number.isFinite(depth[a] + depth[b] + depth[c] + depth[d])) continue
      triangles.push(a, b, c, a, c, d)
      winding += (east[c] - east[a]) * (north[d] - north[b]) - (north[c] - north[a]) * (east[d] - east[b])
    }
  const faces = [new Float32Array(4 * z.length), new Float32Array(4 * z.length)]
  const lower = faces[winding > 0 ? 1 : 0]
  const tints = Float32Array.from({ length: 3 * (SHADES + 1) }, (_, k) =>
    tint(rgb.paper[k % 3], rgb[mark.role][k % 3], Math.floor(k / 3) / SHADES),
  )
  const flat = !(high - low > 0)
  const neighbour = (k, step, count, round) =>
    k + step < 0 ? (round ? count - 2 : 0) : k + step >= count ? (round ? 1 : k) : k + step
  for (let i = 0; i < rows; i++)
    for (let j = 0; j < columns; j++) {
      const n = i * columns + j
      const known = (other) => (depth[other] === depth[other] ? other : n)
      const [a, b] = [-1, 1].map((step) => known(i * columns + neighbour(j, step, columns, roundColumns)))
      const [c, d] = [-1, 1].map((step) => known(neighbour(i, step, rows, roundRows) * columns + j))
      const [ux, uy, uz, vx, vy, vz] = [
        x[b] - x[a],
        y[a] - y[b],
        depth[a] - depth[b],
        x[d] - x[c],
        y[c] - y[d],
        depth[c] - depth[d],
      ]
      const [nx, ny, nz] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx]
      const length = Math.sqrt(nx * nx + ny * ny + nz * nz)
      const facing = length > 1e-9 ? (nx * LIGHT[0] + ny * LIGHT[1] + nz * LIGHT[2]) / length : 0
      const deep = shade ? shade[n] : flat ? 0.5 : (high - z[n]) / (high - low)
      for (const face of faces) {
        const lit = face === faces[0] ? facing : -facing
        const strength = Math.min(Math.max((face === lower ? 0.36 : 0.22) + 0.62 * deep - 0.2 * lit, 0.06), 1)
        const shadow = 1 - 0.2 * mark.alpha * deep * Math.max(0.45 - lit, 0)
        for (let k = 0; k < 3; k++) face[4 * n + k] = tints[3 * Math.round(strength * SHADES) + k] * shadow
        face[4 * n + 3] = mark.alpha
      }
    }
  const { rings } = mark.spec
  return {
    x,
    y,
    depth,
    triangles,
    faces,
    alpha: mark.spec.alpha,
    rings: rings && !flat ? Float32Array.from(z, (height) => ((rings + 1) * (height - low)) / (high - low)) : null,
  }
}

/**
 * Flat convex polygons, in one colour.
 * @param {Mark} mark @param {Required<import("lsqlab/plot/mark.js").Pixels>} pixels @param {import("lsqlab/plot/style.js").Style} style @returns {Mesh}
 */
export function areaMesh(mark, { x, y, depth }, { rgb }) {
  const triangles = []
  const face = new Float32Array(4 * x.length)
  for (const [item, [start, end]] of mark.items().entries())
    for (let i = start; i < end && Number.isFinite(depth[i]); i++) {
      face.set([...rgb[mark.role], mark.alpha * mark.opacity(item)], 4 * i)
      if (i >= start + 2) triangles.push(start, i - 1, i)
    }
  return { x, y, depth, triangles, faces: [face, face], alpha: mark.spec.alpha, rings: null }
}
