/** Puts each label beside its mark, clear of the others; or at the edge, with an arrow, if the mark has left. */

import { clamp, fill, h, setText } from "lsqlab/page/dom.js"

const ARROWS = "→↘↓↙←↖↑↗"
const SIDES = [[1, 0], [0, -1], [-1, 0], [0, 1], [0.7, -0.7], [-0.7, -0.7], [0.7, 0.7], [-0.7, 0.7]]
const SHIFTS = [0, -0.1, 0.1, -0.2, 0.2, -0.35, 0.35, -0.5, 0.5, -0.7, 0.7]
const SPACING = 8
const ruler = document.createElement("canvas").getContext("2d")

export const labelFont = ({ size, family }) => `600 ${size}px ${family}`

/** The part of a stroke that is inside the frame, as fractions of its length. */
function inside(from, delta, size) {
  let [low, high] = [0, 1]
  for (const k of [0, 1]) {
    const ends = [-from[k] / delta[k], (size[k] - from[k]) / delta[k]]
    low = Math.max(low, Math.min(...ends))
    high = Math.min(high, Math.max(...ends))
  }
  return [low, high]
}

/** Evenly spaced places along what can be seen of a line, each with the line's normal there. */
function trace(points, size) {
  const places = []
  let walked = 0
  for (let i = 1; i < points.length; i++) {
    const [x, y] = points[i - 1]
    const delta = [points[i][0] - x, points[i][1] - y]
    const length = Math.hypot(...delta)
    const [low, high] = inside([x, y], delta, size)
    if (!(high > low && length > 0)) continue
    for (; walked <= (high - low) * length && places.length < 2000; walked += SPACING) {
      const t = low + walked / length
      places.push([x + t * delta[0], y + t * delta[1], delta[1] / length, -delta[0] / length])
    }
    walked -= (high - low) * length
  }
  return places
}

const overlap = (a, b) =>
  Math.max(0, (a.width + b.width) / 2 - Math.abs(a.x - b.x)) * Math.max(0, (a.height + b.height) / 2 - Math.abs(a.y - b.y))

export class Labels {
  /** @param {import("lsqlab/plot/plot.js").Plot} plot */
  constructor(plot) {
    this.plot = plot
    const add = (selector) => plot.overlay.appendChild(h(selector, { hidden: true }))
    this.items = plot.marks
      .filter((mark) => mark.label || mark.away)
      .map((mark) => ({ mark, leader: add(`span.leader.${mark.role}`), element: add(`span.label.${mark.role}`) }))
    /** @type {{x: number, y: number, width: number, height: number, text: string, role: string}[]} */
    this.placed = []
  }

  place() {
    const { plot } = this
    const size = [plot.box.width, plot.box.height]
    const within = ([x, y]) => x >= -1 && y >= -1 && x <= size[0] + 1 && y <= size[1] + 1
    const obstacles = []
    for (const mark of plot.marks) {
      const drawn = mark.visible && (mark.label || mark.away || (["dots", "line"].includes(mark.kind) && mark.x.length <= 60))
      mark.pixels = drawn ? Array.from(mark.x, (x, i) => plot.toPixels(x, mark.y[i])) : []
      mark.places = mark.kind === "line" ? trace(mark.pixels, size) : mark.pixels.filter(within)
      if (mark.kind !== "note") obstacles.push(...mark.places.map(([x, y]) => [x, y, mark.kind === "dots" ? 5 : 1]))
    }
    ruler.font = labelFont(plot.style)
    this.placed = []
    for (const item of this.items) {
      const spot = this.choose(item, size, obstacles)
      if (!item.leader.toggleAttribute("hidden", !spot?.leader)) {
        const [x, y, angle, length] = spot.leader
        item.leader.style.transform = `translate(${x + plot.box.left}px, ${y + plot.box.top}px) rotate(${angle}rad) scaleX(${length})`
      }
      if (item.element.toggleAttribute("hidden", !spot)) continue
      this.placed.push(spot)
      setText(item.element, spot.text)
      const [left, top] = [spot.x - spot.width / 2 + plot.box.left, spot.y - spot.height / 2 + plot.box.top]
      item.element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`
    }
  }

  /** A label's text, and the places it could go: [x, y, direction x, direction y, cost]. */
  options({ kind, label, away = label, at = 0.85, side, places, pixels, ghost }, [width, height]) {
    const { readouts } = (ghost && this.plot.pinned) || this.plot.frame
    if (kind === "line" && places.length) {
      const along = SHIFTS.map((shift) => at + shift).filter((t) => t >= 0 && t <= 1)
      const anchors = along.flatMap((t) => {
        const [x, y, nx, ny] = places[Math.round(t * (places.length - 1))]
        return [1, -1].map((way) => [x, y, way * nx, way * ny, 8 * Math.abs(t - at) + (way * ny > 0 ? 0.5 : 0)])
      })
      return { text: fill(label ?? "", readouts), anchors, gap: 0.25 }
    }
    if (places.length) {
      const sides = side ? [side, ...SIDES] : SIDES
      const anchors = [1, 2.2].flatMap((far) => sides.map(([dx, dy], i) => [...places[0], dx * far, dy * far, (side && i ? 2 : 0.2 * i) + 3 * (far - 1)]))
      return { text: fill(label ?? "", readouts), anchors, gap: kind === "note" ? 0.15 : 0.6 }
    }
    const distance = ([x, y]) => Math.hypot(x - width / 2, y - height / 2)
    const [point] = pixels.filter(([x, y]) => Number.isFinite(x + y)).sort((a, b) => distance(a) - distance(b))
    if (!point || !away) return { text: "" }
    const [x, y] = [clamp(point[0], 0, width), clamp(point[1], 0, height)]
    const arrow = ARROWS.at(Math.round(Math.atan2(Math.sign(point[1] - y), Math.sign(point[0] - x)) / (Math.PI / 4)))
    const anchors = [0, 1, -1, 2, -2].map((row) => [x, y + row * 1.9 * this.plot.style.size, 0, 0, Math.abs(row)])
    const [long, brief] = [away, label ?? away].map((words) => `${arrow} ${fill(words, readouts)}`)
    return { text: ruler.measureText(long).width < width + this.plot.box.left ? long : brief, anchors, gap: 0 }
  }

  choose(item, size, obstacles) {
    const { text, anchors, gap } = this.options(item.mark, size)
    if (!text) return null
    const em = this.plot.style.size
    const [width, height] = [ruler.measureText(text).width + 0.3 * em, 1.25 * em]
    let best = null
    for (const [index, [ax, ay, dx, dy, preference]] of anchors.entries()) {
      const far = Math.hypot(dx, dy) || 1
      const reach = ((Math.abs(dx) * width + Math.abs(dy) * height) / (2 * far) + gap * em * far * far) / far
      const [wantX, wantY] = [ax + dx * reach, ay + dy * reach]
      const x = clamp(wantX, Math.min(width, 2 * size[0] - width) / 2, size[0] + 0.8 * em - width / 2)
      const spot = { x, y: clamp(wantY, height / 2, size[1] - height / 2), width, height, text, role: item.mark.role, index }
      // The place it had last time gets a head start, so a label does not flicker between two.
      spot.cost = preference - (index === item.index ? 1.2 : 0)
      for (const other of this.placed) spot.cost += overlap(spot, other) ? 20 + overlap(spot, other) / 20 : 0
      for (const [ox, oy, weight] of obstacles)
        if (Math.abs(ox - spot.x) < width / 2 + weight && Math.abs(oy - spot.y) < height / 2 + weight) spot.cost += weight
      if (far > 2 && item.mark.kind === "dots") spot.leader = [ax, ay, Math.atan2(dy, dx), gap * em * far * far]
      if (!best || spot.cost < best.cost) best = spot
    }
    item.index = best.index
    return best
  }
}
