/**
 * Paints lit, translucent surfaces into pixels, from back to front.
 * A canvas would leave a seam between any two translucent polygons, and cannot shade across them.
 */

import { required } from "lsqlab/page/dom.js"

/** @typedef {import("lsqlab/plot/meshes.js").Mesh} Mesh */

const RING = 115 // how pale a contour is, of 256
const RECIPROCALS = Int32Array.from({ length: 256 }, (_, k) => 65536 / k)
export const FIRM = 0.5 // the least opacity of a surface that hides things
export const BEHIND = 1e6 // added to the depth of a surface that hides nothing

export class Rasterizer {
  canvas = document.createElement("canvas")
  pen = required(this.canvas.getContext("2d"))
  width = 0
  height = 0
  scale = 1
  image = new ImageData(1, 1)
  words = new Int32Array()
  nearest = new Float32Array()

  /**
   * @param {Mesh[]} meshes @param {{width: number, height: number}} box
   * @param {number} scale of our pixels to the page's @param {number[]} paper the contours' colour
   */
  paint(meshes, box, scale, paper) {
    const [width, height] = [box.width, box.height].map((side) => Math.max(Math.ceil(side * scale), 1))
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
        for (let k = 0; k < triangles.length; k += 3)
          order.push({ mesh, k, depth: depth[triangles[k]] + depth[triangles[k + 1]] + depth[triangles[k + 2]] })
      }
      order.sort((a, b) => b.depth - a.depth)
      for (const { mesh, k } of order) this.triangle(mesh, k, paper, group === faint && firm.length ? BEHIND : 0)
    }
    this.pen.putImageData(this.image, 0, 0)
  }

  /** The depth of the nearest surface at a place, or Infinity. @param {number} x @param {number} y */
  depthAt(x, y) {
    const { width, height } = this
    const column = Math.floor(x * this.scale),
      row = Math.floor(y * this.scale)
    return column >= 0 && row >= 0 && column < width && row < height && this.words[row * width + column]
      ? this.nearest[row * width + column]
      : Infinity
  }

  /** Fill the pixels whose centres are in a triangle, so that neighbours neither overlap nor leave a gap. @param {Mesh} mesh */
  triangle({ x, y, depth, triangles, faces, rings }, k, paper, setBack) {
    const { scale, words, nearest, width, height } = this
    const p = triangles[k],
      q = triangles[k + 1],
      s = triangles[k + 2]
    const face = faces[(x[q] - x[p]) * (y[s] - y[p]) - (y[q] - y[p]) * (x[s] - x[p]) < 0 ? 0 : 1]
    const a = y[p] <= y[q] && y[p] <= y[s] ? p : y[q] <= y[s] ? q : s
    const c = y[s] >= y[p] && y[s] >= y[q] ? s : y[q] >= y[p] ? q : p
    const b = p + q + s - a - c
    const ax = x[a] * scale,
      ay = y[a] * scale,
      bx = x[b] * scale,
      by = y[b] * scale,
      cx = x[c] * scale,
      cy = y[c] * scale
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    if (!area) return
    // Each quantity is linear across the triangle: it has a value at `a`, and slopes along x and y.
    const alongX = (values, n, at) =>
      ((values[n * b + at] - values[n * a + at]) * (cy - ay) + (values[n * c + at] - values[n * a + at]) * (ay - by)) / area
    const alongY = (values, n, at) =>
      ((values[n * b + at] - values[n * a + at]) * (ax - cx) + (values[n * c + at] - values[n * a + at]) * (bx - ax)) / area
    const [r0, rx, ry] = [face[4 * a], alongX(face, 4, 0), alongY(face, 4, 0)]
    const [g0, gx, gy] = [face[4 * a + 1], alongX(face, 4, 1), alongY(face, 4, 1)]
    const [u0, ux, uy] = [face[4 * a + 2], alongX(face, 4, 2), alongY(face, 4, 2)]
    const [d0, dx, dy] = [depth[a], alongX(depth, 1, 0), alongY(depth, 1, 0)]
    const [h0, hx, hy] = [rings ? rings[a] : 0.5, rings ? alongX(rings, 1, 0) : 0, rings ? alongY(rings, 1, 0) : 0]
    const ringWidth = Math.sqrt(hx * hx + hy * hy) * Math.max(scale, 1)
    const firstRing = rings ? Math.max(Math.ceil(Math.min(h0, rings[b], rings[c]) - ringWidth), 1) : 0
    const ringed = rings && firstRing > 0 && ringWidth < 0.4 && firstRing <= Math.max(h0, rings[b], rings[c]) + ringWidth
    const alpha = face[4 * a + 3],
      byte = Math.max(Math.round(255 * alpha), 1),
      perRing = RING / ringWidth
    const longSlope = (cx - ax) / (cy - ay),
      upperSlope = (bx - ax) / (by - ay),
      lowerSlope = (cx - bx) / (cy - by)
    const paperRed = paper[0],
      paperGreen = paper[1],
      paperBlue = paper[2]
    for (let row = Math.max(Math.ceil(ay - 0.5), 0), last = Math.min(Math.ceil(cy - 0.5), height); row < last; row++) {
      const qy = row + 0.5 - ay
      const long = ax + longSlope * qy
      const short = row + 0.5 < by ? ax + upperSlope * qy : bx + lowerSlope * (row + 0.5 - by)
      const left = (long < short ? long : short) + 0.5,
        right = (long < short ? short : long) + 0.5
      const first = left > 0 ? left | 0 : 0,
        end = row * width + (right < width ? right | 0 : width)
      const qx = first + 0.5 - ax
      let r = r0 + rx * qx + ry * qy,
        g = g0 + gx * qx + gy * qy,
        u = u0 + ux * qx + uy * qy
      let level = h0 + hx * qx + hy * qy + 0.5,
        far = setBack + d0 + dx * qx + dy * qy
      for (let at = row * width + first; at < end; at++, r += rx, g += gx, u += ux, level += hx, far += dx) {
        let red = r | 0,
          green = g | 0,
          blue = u | 0,
          opacity = byte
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
