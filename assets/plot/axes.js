/** A flat plot's ranges, ticks and margins, and the look of Bokeh's axes. */

import { clamp } from "lsqlab/page/dom.js"
import { make } from "lsqlab/plot/models.js"
import { font, textWidth } from "lsqlab/plot/style.js"
import { set } from "lsqlab/plot/tuning.js"

/** @typedef {import("lsqlab/plot/style.js").Style} Style */
/** @typedef {{low: number, high: number, title: string, log: boolean, ticks: [number, string][] | null}} Axis */
/** @typedef {{x: Axis, y: Axis, aspect: number | null}} Pane */
/** @typedef {{x0: number, x1: number, y0: number, y1: number}} View */

const STANDOFF = 6
const FARTHEST = 40 // spans of the pane. What lies beyond gets an arrow: to show it would shrink the rest to a dot.
const MARGIN = 0.07
const SLACK = 1 / 400 // of an axis. A table's rounding must not count as leaving it.

/** Widen one range where the scale must be true. @param {View} view @returns {View} */
export function trueScale({ x0, x1, y0, y1 }, aspect, { width, height }) {
  const stretch = aspect && width > 0 && height > 0 ? ((y1 - y0) * width) / (aspect * (x1 - x0) * height) : 1
  const [dx, dy] = [(Math.max(stretch - 1, 0) * (x1 - x0)) / 2, (Math.max(1 / stretch - 1, 0) * (y1 - y0)) / 2]
  return { x0: x0 - dx, x1: x1 + dx, y0: y0 - dy, y1: y1 + dy }
}

/** The ranges that the subject covers. @param {import("lsqlab/plot/mark.js").Mark[]} marks @param {Pane} pane @returns {View} */
export function extent(marks, pane) {
  const found = { x0: Infinity, x1: -Infinity, y0: Infinity, y1: -Infinity }
  const near = (value, { low, high }) => Math.abs(value - (low + high) / 2) < FARTHEST * Math.abs(high - low)
  for (const {
    target: { x, y },
  } of marks)
    for (let i = 0; i < x.length; i++) {
      if (!near(x[i], pane.x) || !near(y[i], pane.y)) continue
      found.x0 = Math.min(found.x0, x[i])
      found.x1 = Math.max(found.x1, x[i])
      found.y0 = Math.min(found.y0, y[i])
      found.y1 = Math.max(found.y1, y[i])
    }
  return found
}

/** @param {View} view @param {View} part */
export function contains({ x0, x1, y0, y1 }, part) {
  const [dx, dy] = [SLACK * (x1 - x0), SLACK * (y1 - y0)]
  return part.x0 >= x0 - dx && part.x1 <= x1 + dx && part.y0 >= y0 - dy && part.y1 <= y1 + dy
}

/**
 * The pane's own ranges, or wider ones if they would not show the subject.
 * @param {Pane} pane @param {View} subject @returns {View}
 */
export function holding({ x, y, aspect }, subject, box) {
  const own = { x0: x.low, x1: x.high, y0: y.low, y1: y.high }
  if (contains(trueScale(own, aspect, box), subject)) return own
  const widen = ({ low, high }, least, most) => {
    const room = MARGIN * (Math.max(high, most) - Math.min(low, least))
    const standsOn = Math.abs(least - low) <= SLACK * (high - low) // as bars do on zero
    return [standsOn ? low : Math.min(low, least - room), Math.max(high, most + room)]
  }
  const [[x0, x1], [y0, y1]] = [widen(x, subject.x0, subject.x1), widen(y, subject.y0, subject.y1)]
  return { x0, x1, y0, y1 }
}

function numberText(value, span, plain) {
  if (Math.abs(value) < 1e-9 * span) return "0"
  const rounded = Number(value.toPrecision(clamp(Math.ceil(Math.log10(Math.abs(value) / span)) + 4, 1, 16)))
  return (plain ? String(rounded) : rounded.toExponential().replace("+", "")).replaceAll("-", "−")
}

const powerText = (power) =>
  ({ "-1": "0.1", 0: "1", 1: "10" })[power] ?? `10${String(power).replace(/./g, (c) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(c)])}`

/** Ever sparser ticks for a range. @param {Axis} axis @returns {Generator<[number, string][]>} */
function* tickings({ log, ticks }, low, high) {
  const multiples = (step) =>
    Array.from(
      { length: Math.floor(high / step + 1e-9) - Math.ceil(low / step - 1e-9) + 1 },
      (_, k) => (Math.ceil(low / step - 1e-9) + k) * step,
    )
  const reach = Math.max(Math.abs(low), Math.abs(high))
  const plain = reach >= 1e-3 && reach < (reach > 1e4 * (high - low) ? 1e15 : 1e5)
  for (let k = 1; k < 40; k++) {
    const step = [1, 2, 5][(k - 1) % 3] * 10 ** (Math.floor(Math.log10((high - low) / 8)) + Math.floor((k - 1) / 3))
    if (ticks) yield ticks.filter(([at], i) => at >= low && at <= high && i % k === 0)
    else if (log) yield multiples(k).map((power) => [power, powerText(power)])
    else yield multiples(step).map((at) => [at, numberText(at, high - low, plain)])
  }
}

/** The densest ticks that have room. Given ticks may stand closer than our own. */
function choose(axis, low, high, length, size, extentOf) {
  const [gap, most] = axis.ticks ? [0.25 * size, Infinity] : [1.1 * size, 8]
  let last = []
  for (const ticks of tickings(axis, low, high)) {
    if (ticks.length < 2) return axis.ticks || !last.length ? ticks : [last[0], last.at(-1)]
    const clear = ([at, text], i) =>
      !i || (Math.abs(at - ticks[i - 1][0]) * length) / (high - low) >= (extentOf(text) + extentOf(ticks[i - 1][1])) / 2 + gap
    if (ticks.length <= most && ticks.every(clear)) return ticks
    last = ticks
  }
  return []
}

/**
 * Ticks, and the margins that they need. In a small plot the axes' titles get no margin, and go inside.
 * @param {Pane} pane @param {View} view @param {Style} style @param {{width: number, height: number}} room @param {any} spec
 */
export function planAxes(pane, view, style, room, spec) {
  if (!spec.axes) {
    // A picture stands under the start of its title.
    const shape =
      pane.aspect && spec.marks.some(({ kind }) => kind === "image") && (pane.aspect * (view.x1 - view.x0)) / (view.y1 - view.y0)
    const [right, bottom] = (shape ? [room.width - shape * room.height, room.height - room.width / shape] : [0, 0]).map(
      (spare) => Math.max(Math.round(spare), 0) + 1,
    )
    return { margins: { left: 1, right, top: 1, bottom }, x: [], y: [], inside: { x: true, y: true } }
  }
  const { small } = style
  const widthOf = (text) => textWidth(text, font(style, true))
  const inside = room.height < 13 * small
  const row = (title) => (title && !inside ? 1.3 * small : 0)
  const [top, right] = [Math.round(0.6 * small + row(pane.y.title)), Math.round(0.9 * small)]
  // A short title takes the end of the row of ticks.
  const titleWidth = widthOf(`${pane.x.title} →`)
  const inRow = pane.x.title && !pane.x.ticks && titleWidth < 0.2 * room.width
  const bottom = Math.round(
    (pane.x.ticks?.length === 0 ? 0.4 * small : 1.25 * small + STANDOFF) + (inRow ? 0 : row(pane.x.title)),
  )
  const height = room.height - top - bottom
  const rough = trueScale(view, pane.aspect, { width: room.width - right - 2.4 * small, height })
  const y = choose(pane.y, rough.y0, rough.y1, height, small, () => (pane.y.ticks ? 0.85 : 1.3) * small)
  const left = Math.ceil(y.length ? Math.max(1.7 * small, ...y.map(([, text]) => widthOf(text))) + STANDOFF + 3 : right)
  const width = room.width - left - right
  const { x0, x1 } = trueScale(view, pane.aspect, { width, height })
  const whole = ([at, text]) =>
    ((x1 - at) / (x1 - x0)) * width + right >= widthOf(text) / 2 + (inRow ? titleWidth + 1.1 * small : 0) &&
    ((at - x0) / (x1 - x0)) * width + left >= widthOf(text) / 2
  const x = choose(pane.x, x0, x1, width, small, (text) => widthOf(text) + (pane.x.ticks ? 0 : 0.5 * small)).filter(whole)
  return { margins: { left, right, top, bottom }, x, y, inside: { x: inside && !inRow, y: inside } }
}

/** @param {any} model Bokeh's plot @param {ReturnType<typeof planAxes>} plan @param {Style} style @param {string} grid */
export function styleAxes(model, plan, { small, family, colours }, grid) {
  set(model, Object.fromEntries(Object.entries(plan.margins).map(([side, pixels]) => [`min_border_${side}`, pixels])))
  for (const [i, [axis]] of [model.below, model.left].entries()) {
    if (!axis) continue
    const ticks = i ? plan.y : plan.x
    const ticker = make("FixedTicker", { ticks: ticks.map(([at]) => at) })
    // Bokeh would read $$…$$ in an override as TeX, and a user's column name must stay text.
    const formatter = make("BasicTickFormatter")
    formatter.doFormat = (values) => values.map((value) => ticks.find(([at]) => at === value)?.[1] ?? "")
    set(axis, {
      ticker,
      formatter,
      axis_line_color: (i ? ticks.length && !grid.includes("y") : true) ? colours.rule : null,
      major_tick_line_color: i ? null : colours.rule,
      major_tick_out: 3,
      major_label_standoff: i ? STANDOFF - 3 : 1,
      major_label_text_color: colours.muted,
      major_label_text_font: family,
      major_label_text_font_size: `${small}px`,
    })
    set(model.center[i], { ticker, grid_line_color: grid.includes("xy"[i]) ? colours.rule : null, grid_line_alpha: 0.5 })
  }
}
