/**
 * Paints lit, translucent surfaces into pixels, from back to front.
 * A canvas would leave a seam between any two translucent polygons, and cannot shade across them.
 */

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

const RING = 115 // how pale a contour is, of 256
const RECIPROCALS = Int32Array.from({ length: 256 }, (_, k) => 65536 / k)
const SHADES = 128
const FIRM = 0.5
export const BEHIND = 1e6 // added to the depth of a surface that hides nothing
const LIGHT = [-0.48, 0.62, 0.62] // right, up and towards the eye

/** Whether a grid's first and last rows, and columns, are the same nodes. @param {Mark} mark */
export function closures({ columns: { x, y, z, shape } }) {
  const [rows, columns] = Array.from(shape, Math.round)
  const apart = (a, b) => Math.hypot(x[a] - x[b], y[a] - y[b], z[a] - z[b])
  const [row, column] = [(rows >> 1) * columns, columns >> 1]
  const closed = (first, last, step) => apart(first, last) < 0.2 * apart(first, first + step)
  return { rows, columns, roundRows: closed(column, column + (rows - 1) * columns, columns), roundColumns: closed(row, row + columns - 1, 1) }
}

/**
 * A surface's mesh. Its colour deepens downwards, and its upper side is the paler.
 * @param {Mark} mark @param {Mark["pixels"]} pixels @param {import("lsqlab/plot/style.js").Style} style @returns {Mesh}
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
  const tints = Float32Array.from({ length: 3 * (SHADES + 1) }, (_, k) => tint(rgb.paper[k % 3], rgb[mark.role][k % 3], Math.floor(k / 3) / SHADES))
  const flat = !(high - low > 0)
  const neighbour = (k, step, count, round) => (k + step < 0 ? (round ? count - 2 : 0) : k + step >= count ? (round ? 1 : k) : k + step)
  for (let i = 0; i < rows; i++)
    for (let j = 0; j < columns; j++) {
      const n = i * columns + j
      const known = (other) => (depth[other] === depth[other] ? other : n)
      const [a, b] = [-1, 1].map((step) => known(i * columns + neighbour(j, step, columns, roundColumns)))
      const [c, d] = [-1, 1].map((step) => known(neighbour(i, step, rows, roundRows) * columns + j))
      const [ux, uy, uz, vx, vy, vz] = [x[b] - x[a], y[a] - y[b], depth[a] - depth[b], x[d] - x[c], y[c] - y[d], depth[c] - depth[d]]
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
  return { x, y, depth, triangles, faces, alpha: mark.spec.alpha, rings: rings && !flat ? Float32Array.from(z, (height) => ((rings + 1) * (height - low)) / (high - low)) : null }
}

/** Flat convex polygons, in one colour. @param {Mark} mark @param {Mark["pixels"]} pixels @param {import("lsqlab/plot/style.js").Style} style @returns {Mesh} */
export function areaMesh(mark, { x, y, depth }, { rgb }) {
  const [triangles, face] = [[], new Float32Array(4 * x.length)]
  for (const [item, [start, end]] of mark.items().entries())
    for (let i = start; i < end && Number.isFinite(depth[i]); i++) {
      face.set([...rgb[mark.role], mark.alpha * mark.opacity(item)], 4 * i)
      if (i >= start + 2) triangles.push(start, i - 1, i)
    }
  return { x, y, depth, triangles, faces: [face, face], alpha: mark.spec.alpha, rings: null }
}

export class Sheets {
  canvas = document.createElement("canvas")
  pen = this.canvas.getContext("2d")
  width = 0
  height = 0
  scale = 1

  /**
   * @param {Mesh[]} meshes @param {{width: number, height: number}} box
   * @param {number} scale of our pixels to the page's @param {number[]} paper the contours' colour
   */
  paint(meshes, box, scale, paper) {
    const [width, height] = [Math.ceil(box.width * scale), Math.ceil(box.height * scale)]
    if (width !== this.width || height !== this.height) {
      this.width = width
      this.height = height
      Object.assign(this.canvas, { width, height })
      this.image = new ImageData(width, height)
      this.words = new Int32Array(this.image.data.buffer)
      this.nearest = new Float32Array(width * height)
    } else this.words.fill(0)
    this.scale = scale
    // A faint veil over a firm surface would only muddy its colour, so the faint ones go behind, and hide nothing.
    const [firm, faint] = [true, false].map((wanted) => meshes.filter(({ alpha }) => alpha >= FIRM === wanted))
    for (const group of [faint, firm]) {
      const order = []
      for (const mesh of group) {
        const { triangles, depth } = mesh
        for (let k = 0; k < triangles.length; k += 3) order.push({ mesh, k, depth: depth[triangles[k]] + depth[triangles[k + 1]] + depth[triangles[k + 2]] })
      }
      order.sort((a, b) => b.depth - a.depth)
      for (const { mesh, k } of order) this.triangle(mesh, k, paper, group === faint && firm.length ? BEHIND : 0)
    }
    this.pen.putImageData(this.image, 0, 0)
  }

  /** The depth of the nearest surface at a place, or Infinity. @param {number} x @param {number} y */
  depthAt(x, y) {
    const { width, height } = this
    const column = Math.floor(x * this.scale), row = Math.floor(y * this.scale)
    return column >= 0 && row >= 0 && column < width && row < height && this.words[row * width + column] ? this.nearest[row * width + column] : Infinity
  }

  /** Fill the pixels whose centres are in a triangle, so that neighbours neither overlap nor leave a gap. @param {Mesh} mesh */
  triangle({ x, y, depth, triangles, faces, rings }, k, paper, setBack) {
    const { scale, words, nearest } = this
    const { width, height } = this
    const p = triangles[k], q = triangles[k + 1], s = triangles[k + 2]
    const face = faces[(x[q] - x[p]) * (y[s] - y[p]) - (y[q] - y[p]) * (x[s] - x[p]) < 0 ? 0 : 1]
    const a = y[p] <= y[q] && y[p] <= y[s] ? p : y[q] <= y[s] ? q : s
    const c = y[s] >= y[p] && y[s] >= y[q] ? s : y[q] >= y[p] ? q : p
    const b = p + q + s - a - c
    const ax = x[a] * scale, ay = y[a] * scale, bx = x[b] * scale, by = y[b] * scale, cx = x[c] * scale, cy = y[c] * scale
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    if (!area) return
    // Each quantity is linear across the triangle: these weights give its slopes from its corners.
    const xb = (cy - ay) / area, xc = (ay - by) / area, yb = (ax - cx) / area, yc = (bx - ax) / area
    const r0 = face[4 * a], rb = face[4 * b] - r0, rc = face[4 * c] - r0, rx = rb * xb + rc * xc, ry = rb * yb + rc * yc
    const g0 = face[4 * a + 1], gb = face[4 * b + 1] - g0, gc = face[4 * c + 1] - g0, gx = gb * xb + gc * xc, gy = gb * yb + gc * yc
    const u0 = face[4 * a + 2], ub = face[4 * b + 2] - u0, uc = face[4 * c + 2] - u0, ux = ub * xb + uc * xc, uy = ub * yb + uc * yc
    const d0 = depth[a], db = depth[b] - d0, dc = depth[c] - d0, dx = db * xb + dc * xc, dy = db * yb + dc * yc
    const h0 = rings ? rings[a] : 0.5, hb = rings ? rings[b] - h0 : 0, hc = rings ? rings[c] - h0 : 0, hx = hb * xb + hc * xc, hy = hb * yb + hc * yc
    const ringWidth = Math.sqrt(hx * hx + hy * hy) * Math.max(scale, 1)
    const ringed = ringWidth < 0.4 && Math.max(Math.ceil(h0 + Math.min(0, hb, hc) - ringWidth), 1) <= h0 + Math.max(0, hb, hc) + ringWidth
    const alpha = face[4 * a + 3], byte = Math.max(Math.round(255 * alpha), 1), perRing = RING / ringWidth
    const longSlope = (cx - ax) / (cy - ay), upperSlope = (bx - ax) / (by - ay), lowerSlope = (cx - bx) / (cy - by)
    const paperRed = paper[0], paperGreen = paper[1], paperBlue = paper[2]
    for (let row = Math.max(Math.ceil(ay - 0.5), 0), last = Math.min(Math.ceil(cy - 0.5), height); row < last; row++) {
      const qy = row + 0.5 - ay
      const long = ax + longSlope * qy
      const short = row + 0.5 < by ? ax + upperSlope * qy : bx + lowerSlope * (row + 0.5 - by)
      const left = (long < short ? long : short) + 0.5, right = (long < short ? short : long) + 0.5
      const first = left > 0 ? left | 0 : 0, end = row * width + (right < width ? right | 0 : width)
      const qx = first + 0.5 - ax
      let r = r0 + rx * qx + ry * qy, g = g0 + gx * qx + gy * qy, u = u0 + ux * qx + uy * qy
      let level = h0 + hx * qx + hy * qy + 0.5, far = setBack + d0 + dx * qx + dy * qy
      for (let at = row * width + first; at < end; at++, r += rx, g += gx, u += ux, level += hx, far += dx) {
        let red = r | 0, green = g | 0, blue = u | 0, opacity = byte
        const pale = ringed ? (RING - Math.abs(level - (level | 0) - 0.5) * perRing) | 0 : 0
        if (pale > 0) {
          red += ((paperRed - red) * pale) >> 8
          green += ((paperGreen - green) * pale) >> 8
          blue += ((paperBlue - blue) * pale) >> 8
        }
        const under = words[at]
        if (under) {
          opacity += (((under >>> 24) * (255 - byte) + 128) * 257) >> 16
          const share = 256 - ((byte * RECIPROCALS[opacity]) >> 8)
          red += (((under & 255) - red) * share) >> 8
          green += ((((under >> 8) & 255) - green) * share) >> 8
          blue += ((((under >> 16) & 255) - blue) * share) >> 8
        }
        words[at] = (opacity << 24) | (blue << 16) | (green << 8) | red
        nearest[at] = far
      }
    }
  }
}
