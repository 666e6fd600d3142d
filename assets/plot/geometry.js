/** Plane geometry on columns of coordinates, in which a NaN ends a stroke. */

/** @typedef {ArrayLike<number>} Column */
/** @typedef {[number, number]} Point */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** @param {number} from @param {number} to @param {number} t */
export const lerp = (from, to, t) => from + (to - from) * t

/**
 * Where each stroke starts and ends. A stroke that is all NaN keeps its place, if all are of one length.
 * @param {Column} x @param {Column} y @returns {[number, number][]}
 */
export function strokes(x, y) {
  /** @type {[number, number][]} */
  const found = []
  for (let i = 0, start = 0; i <= x.length; i++) {
    if (Number.isFinite(x[i] + y[i])) continue
    if (i > start) found.push([start, i])
    start = i + 1
  }
  const period = found.length ? found[0][1] - found[0][0] + 1 : 0
  if (!period || !found.every(([start, end]) => start % period === 0 && end - start === period - 1)) return found
  return Array.from({ length: found[found.length - 1][0] / period + 1 }, (_, k) => [k * period, (k + 1) * period - 1])
}

/** The part of a segment that is inside a frame, as fractions of its length. @returns {[number, number]} */
function inside(x, y, dx, dy, width, height) {
  let [low, high] = [0, 1]
  for (const [from, delta, size] of [
    [x, dx, width],
    [y, dy, height],
  ]) {
    if (delta === 0 && !(from >= -1 && from <= size + 1)) return [1, 0]
    if (delta === 0) continue
    const [a, b] = [(-1 - from) / delta, (size + 1 - from) / delta]
    low = Math.max(low, Math.min(a, b))
    high = Math.min(high, Math.max(a, b))
  }
  return [low, high]
}

/**
 * Evenly spaced places along what a frame shows of a line, each with the line's normal there.
 * @param {Column} x @param {Column} y @param {{width: number, height: number}} frame @param {number} spacing
 * @returns {number[][]}
 */
export function trace(x, y, { width, height }, spacing, start = 0, end = x.length) {
  const places = []
  let walked = 0
  for (let i = start + 1; i < end && places.length < 1500; i++) {
    const [dx, dy] = [x[i] - x[i - 1], y[i] - y[i - 1]]
    const length = Math.sqrt(dx * dx + dy * dy)
    if (!(length > 0)) continue
    const within =
      Math.min(x[i], x[i - 1], y[i], y[i - 1]) >= 0 && Math.max(x[i], x[i - 1]) <= width && Math.max(y[i], y[i - 1]) <= height
    const [low, high] = within ? [0, 1] : inside(x[i - 1], y[i - 1], dx, dy, width, height)
    if (!(high > low)) continue
    for (; walked <= (high - low) * length; walked += spacing) {
      const t = low + walked / length
      places.push([x[i - 1] + t * dx, y[i - 1] + t * dy, dy / length, -dx / length])
    }
    walked -= (high - low) * length
  }
  return places
}

/**
 * The place on a mark that is closest to a point. `joined` says that its vertices are joined by segments.
 * @param {Column} x @param {Column} y @param {Point} point @param {boolean} joined
 */
export function closest(x, y, [px, py], joined, start = 0, end = x.length) {
  let best = { x: NaN, y: NaN, index: -1, distance: Infinity }
  for (let i = start; i < end; i++) {
    const [dx, dy] = joined && i + 1 < end ? [x[i + 1] - x[i] || 0, y[i + 1] - y[i] || 0] : [0, 0]
    const t = Math.min(Math.max(((px - x[i]) * dx + (py - y[i]) * dy) / (dx * dx + dy * dy) || 0, 0), 1)
    const distance = Math.hypot(x[i] + t * dx - px, y[i] + t * dy - py)
    if (distance < best.distance) best = { x: x[i] + t * dx, y: y[i] + t * dy, index: i, distance }
  }
  return best
}

/** Whether a polygon holds a point. @param {Column} x @param {Column} y @param {Point} point */
export function encloses(x, y, [px, py], start, end) {
  let odd = false
  for (let i = start, j = end - 1; i < end; j = i++)
    if (y[i] > py !== y[j] > py && px < lerp(x[i], x[j], (py - y[i]) / (y[j] - y[i]))) odd = !odd
  return odd
}

/**
 * Polygons cut to a rectangle, one side at a time.
 * @param {{x: Column, y: Column}} polygons @param {Record<"x" | "y", {low: number, high: number}>} ranges
 */
export function cropped({ x, y }, ranges) {
  const sides = [
    [0, ranges.x.low, 1],
    [0, ranges.x.high, -1],
    [1, ranges.y.low, 1],
    [1, ranges.y.high, -1],
  ]
  const cut = (corners, side) => {
    const [axis, edge, way] = side
    const kept = []
    for (let i = 0, from = corners.at(-1); i < corners.length; from = corners[i++]) {
      const to = corners[i],
        a = way * (from[axis] - edge),
        b = way * (to[axis] - edge)
      if (a * b < 0) kept.push(from.map((value, k) => lerp(value, to[k], a / (a - b))))
      if (b >= 0) kept.push(to)
    }
    return kept
  }
  const corners = strokes(x, y).flatMap(([start, end]) => [
    ...sides.reduce(
      cut,
      Array.from({ length: end - start }, (_, k) => [x[start + k], y[start + k]]),
    ),
    [NaN, NaN],
  ])
  return { x: corners.map((corner) => corner[0]), y: corners.map((corner) => corner[1]) }
}

/** The outline of an arrow, in pixels. A short one gets a smaller head. @returns {Point[]} */
export function arrow(x0, y0, x1, y1, width) {
  const length = Math.hypot(x1 - x0, y1 - y0)
  if (!(length > 0.5)) return []
  const [ux, uy] = [(x1 - x0) / length, (y1 - y0) / length]
  const head = Math.min(4.5 + 2.6 * width, 0.7 * length)
  const [shaft, wing] = [Math.min(width / 2, 0.3 * head), 0.42 * head]
  const outline = [
    [length, shaft],
    [0.85 * head, shaft],
    [head, wing],
    [0, 0],
    [head, -wing],
    [0.85 * head, -shaft],
    [length, -shaft],
  ]
  return outline.map(([back, aside]) => [x1 - back * ux - aside * uy, y1 - back * uy + aside * ux])
}
