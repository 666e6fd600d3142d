/** Finds each label a place that is clear of points and of other labels, and if it can of lines. */

import { clamp, h, required, setText } from "lsqlab/page/dom.js"
import { trace } from "lsqlab/plot/geometry.js"
import { elide, font, textWidth, wrap } from "lsqlab/plot/style.js"
import { SPACING, labelCandidates } from "lsqlab/plot/label_candidates.js"

/** @typedef {import("lsqlab/plot/mark.js").Mark} Mark */
/** @typedef {import("lsqlab/plot/label_candidates.js").Anchor} Anchor */
/** @typedef {import("lsqlab/plot/label_candidates.js").Candidate} Candidate */
/**
 * @typedef {object} Spot
 * @property {number} x of its centre
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {string[]} lines
 * @property {Candidate} candidate
 * @property {number} [index] of the place, among those that it was offered
 * @property {number} [cost]
 * @property {number[]} [leader] the ends of a line from a distant label to its mark
 */

const CORNER_STEPS = [0, 0.33, 0.67].flatMap((along, rows) => [
  [along, 0],
  [0, rows + 1],
]) // along either edge, from a corner
const REACHES = [0, 1.3, 2.8, 4.5, 7, 11] // in ems, beyond the usual gap
const WORD_GAP = 5
const STAYING = 1.2 // the head start of the place that a label had last time, so that it does not flicker between two
export const LEADING = 1.2

/** @param {Spot} a @param {Spot} b */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + (a.candidate.mark?.spec.decimals === undefined ? WORD_GAP : 0) &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 - 0.5

export class Labels {
  /** @type {Spot[]} */
  placed = []
  /** @type {Map<string, {element: HTMLElement, leader?: HTMLElement, index?: number, translate?: string}>} */
  nodes = new Map()
  /** x, y and radius of each dot, which no label may cover. @type {number[]} */
  dots = []
  /** x, y, weight and mark's number of places on lines, which labels would rather not. @type {number[]} */
  ink = []

  /** @param {import("lsqlab/plot/drawing.js").Drawing} plot */
  constructor(plot) {
    this.plot = plot
  }

  place() {
    const { plot } = this
    const marks = plot.marks.filter((mark) => mark.visible)
    const wanted = [...marks.flatMap((mark) => labelCandidates(plot, mark)), ...plot.signs]
    const rank = ({ outside, still, quiet, axis, mark }) =>
      outside || (still && !quiet) ? 0 : axis ? 3 : quiet ? 4 : mark?.joined ? 2 : 1
    wanted.sort((a, b) => rank(/** @type {any} */ (a)) - rank(/** @type {any} */ (b)))
    this.survey(wanted.some((candidate) => !candidate.outside) ? marks : [])
    this.placed = []
    const crowded = new Set()
    for (const candidate of wanted) {
      const spot = this.choose(candidate)
      if (spot) this.placed.push(spot)
      else if (candidate.mark?.spec.decimals !== undefined) crowded.add(candidate.mark)
    }
    // A table with some of its numbers missing would mislead.
    this.placed = this.placed.filter(({ candidate }) => !crowded.has(candidate.mark))
    this.show()
  }

  /** @param {Mark[]} marks */
  survey(marks) {
    const { plot } = this
    this.dots = []
    this.ink = []
    this.dots.push(...plot.obstacles())
    for (const mark of marks) {
      if (mark.kind !== "dots" && mark.kind !== "line" && mark.kind !== "arrows") continue
      const { x, y } = plot.pixelsOf(mark)
      const halo = mark.spec.handles && x.length <= 20 ? 3 : 1
      if (mark.kind === "dots")
        for (let i = 0; i < x.length; i++) this.dots.push(x[i], y[i], (mark.size(i) / 2 + halo) * plot.style.scale)
      else if (mark.spec.width * mark.spec.alpha >= 0.5 && x.length <= 1000) {
        const [weight, owner] = [Math.min(0.6 + 0.6 * mark.spec.width * mark.spec.alpha, 2.2), plot.marks.indexOf(mark)]
        for (const place of trace(x, y, plot.box, SPACING)) this.ink.push(place[0], place[1], weight, owner)
      }
    }
  }

  /** @param {Candidate} candidate @returns {Spot | null} */
  choose(candidate) {
    const { box, style, room } = this.plot
    const face = font(style, candidate.quiet)
    const sized = (lines) => ({
      lines,
      candidate,
      width: Math.max(...lines.map((line) => textWidth(line, face))) + 2,
      height: lines.length * LEADING * (candidate.quiet ? style.small : style.size),
    })
    const [top, left] = ["top", "left"].map((word) => (candidate.corner?.includes(word) ? 1 : -1))
    if (candidate.outside) {
      const shape = sized([elide(candidate.text, face, room.width - 4)])
      return { ...shape, x: candidate.outside[0] + (left * shape.width) / 2, y: candidate.outside[1] + (top * shape.height) / 2 }
    }
    const whole = sized(candidate.axis ? [elide(candidate.text, face, box.width - 6)] : wrap(candidate.text, face, box.width - 4))
    if (candidate.still) {
      const [[x, y]] = required(candidate.anchors)
      const spot = {
        ...whole,
        x: clamp(x, whole.width / 2 - box.left, room.width - box.left - whole.width / 2),
        y: clamp(y, whole.height / 2 - box.top, room.height - box.top - whole.height / 2),
      }
      return candidate.quiet && !this.free(spot) ? null : spot
    }
    /** @type {Anchor[]} */
    const anchors =
      candidate.anchors ??
      CORNER_STEPS.map(([along, rows]) => [
        (left > 0 ? 3 : box.width - 3) + left * along * (box.width - whole.width - 6),
        (top > 0 ? 0 : box.height) + top * (rows + 0.5) * whole.height,
        left,
        0,
        8 * along + 4 * rows,
      ])
    const reaches = candidate.quiet || candidate.edge || candidate.corner ? [0] : REACHES
    const long = !candidate.axis && whole.width > 7 * style.size
    const widestWord = () =>
      Math.max(...candidate.text.split(/\s/).map((word) => Math.min(textWidth(word, face), 0.8 * box.width)))
    /** @type {Spot | null} */
    let best = null
    for (const reach of reaches) {
      const detour = 2.5 * reach + (reach ? 1 : 0)
      if ((best?.cost ?? Infinity) <= detour) break
      best = this.search(whole, anchors, reach, detour, best)
      if (long)
        best ??= this.search(
          sized(wrap(candidate.text, face, Math.max(0.62 * whole.width, widestWord()))),
          anchors,
          reach,
          detour + 2,
          null,
        )
    }
    // As a last resort a long name is cut short. A number never is, as it would then be false.
    if (!best && long && !candidate.quiet && !/\d/.test(candidate.text))
      for (const reach of reaches)
        best ??= this.search(sized([elide(candidate.text, face, 7 * style.size)]), anchors, reach, 0, null)
    return best
  }

  /**
   * The cheapest free place at one distance from the anchors, if it beats `best`.
   * @param {Anchor[]} anchors @param {Spot | null} best
   */
  search(shape, anchors, reach, detour, best) {
    const { box, style, room } = this.plot
    const { width, height, candidate } = shape
    const last = this.nodes.get(candidate.key)?.index
    const owner = this.plot.marks.indexOf(candidate.mark)
    const gap = (candidate.gap ?? 0) + reach * style.size
    for (const [k, [ax, ay, dx, dy, preference]] of anchors.entries()) {
      const index = k + 1000 * reach
      let cost = detour + preference - (index === last ? STAYING : 0)
      if (best && cost >= (best.cost ?? 0)) continue
      const out = (Math.abs(dx) * width + Math.abs(dy) * height) / 2 + gap
      // Beside a point the label's corner comes close; beside a line its whole side must stay clear.
      const along = candidate.mark?.kind === "line" && !candidate.edge
      const [wantX, wantY] = along
        ? [ax + dx * out, ay + dy * out]
        : [ax + dx * gap + (clamp(1.5 * dx, -1, 1) * width) / 2, ay + dy * gap + (clamp(1.5 * dy, -1, 1) * height) / 2]
      const spot = {
        ...shape,
        index,
        x: clamp(wantX, width / 2, room.width - box.left - width / 2),
        y: clamp(wantY, height / 2, box.height - height / 2),
      }
      if (!this.free(spot)) continue
      const { ink } = this
      cost += this.plot.clutter(spot)
      for (let i = 0; i < ink.length; i += 4) {
        const clearance = Math.max(Math.abs(ink[i] - spot.x) - width / 2, Math.abs(ink[i + 1] - spot.y) - height / 2)
        if (clearance < 1.5) cost += ink[i + 2]
        // A line's label that runs close by another line would seem to name that one.
        else if (along && clearance < 0.6 * style.size && ink[i + 3] !== owner) cost += 0.2 * ink[i + 2]
      }
      if (best && cost >= (best.cost ?? 0)) continue
      const end = [clamp(ax, spot.x - width / 2, spot.x + width / 2), clamp(ay, spot.y - height / 2, spot.y + height / 2)]
      best = {
        ...spot,
        cost,
        leader: reach && Math.hypot(end[0] - ax, end[1] - ay) > candidate.gap + 0.6 * style.size ? [ax, ay, ...end] : undefined,
      }
    }
    return best
  }

  /** @param {Spot} spot */
  free(spot) {
    const { dots } = this
    for (let i = 0; i < dots.length; i += 3)
      if (
        Math.abs(dots[i] - spot.x) < spot.width / 2 + dots[i + 2] &&
        Math.abs(dots[i + 1] - spot.y) < spot.height / 2 + dots[i + 2]
      )
        return false
    return !this.placed.some((other) => overlap(spot, other))
  }

  show() {
    const { overlay, box } = this.plot
    const unused = new Set(this.nodes.keys())
    for (const { candidate, x, y, width, height, lines, index, leader } of this.placed) {
      const { key, role, mark, quiet, axis, still } = candidate
      const kind = `${axis ? "axis-title" : "label"}.${role}${quiet ? ".quiet" : ""}${still ? ".centred" : ""}${mark?.spec.decimals === undefined ? "" : ".number"}`
      if (!unused.delete(key))
        this.nodes.set(key, {
          element: overlay.appendChild(
            h(`span.${kind}`, { "data-label": mark && (mark.spec.name ?? ""), "data-role": mark && role }),
          ),
        })
      const node = required(this.nodes.get(key))
      node.index = index
      setText(node.element, lines.join("\n"))
      const translate = `${Math.round(x - width / 2 + 1 + box.left)}px ${Math.round(y - height / 2 + box.top)}px`
      if (translate !== node.translate) node.element.style.translate = node.translate = translate
      node.element.classList.toggle("dim", Boolean(mark && mark.strength < 1))
      if (leader) {
        const [x0, y0, x1, y1] = leader
        const line = (node.leader ??= overlay.appendChild(h(`span.leader.${role}`)))
        line.style.transform = `translate(${x0 + box.left}px, ${y0 + box.top}px) rotate(${Math.atan2(y1 - y0, x1 - x0)}rad) scaleX(${Math.hypot(x1 - x0, y1 - y0)})`
      }
      node.leader?.toggleAttribute("hidden", !leader)
    }
    for (const key of unused) {
      const { element, leader } = required(this.nodes.get(key))
      element.remove()
      leader?.remove()
      this.nodes.delete(key)
    }
  }
}
