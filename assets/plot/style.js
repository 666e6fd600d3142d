/** Gives Bokeh's models the page's colours and type size, which live in CSS. */

import { clamp, ROLES } from "lsqlab/page/dom.js"

const BASE_FONT_PX = 15
const CROWD = 100

/** Change a model in this browser alone. */
export const set = (model, attributes) => model.setv(attributes, { sync: false })

/** @param {HTMLElement} element @returns {{size: number, family: string, colours: Record<string, string>}} */
export function readStyle(element) {
  const css = getComputedStyle(element)
  const colours = [...ROLES, "paper", "rule"].map((role) => [role, css.getPropertyValue(`--${role}`).trim()])
  return { size: parseFloat(css.fontSize), family: css.fontFamily, colours: Object.fromEntries(colours) }
}

/** Room for the axes. It is fixed, so that no tick label can move the frame. */
export function borders(model, { size }, pane) {
  const [left, bottom] = [pane.y, pane.x].map(({ title, ticks }, i) => {
    if (!model.left.length) return 0.1
    return (title ? 1.4 : 0) + (ticks?.length === 0 ? 0.4 : [2.8, 1.7][i])
  })
  return { left: Math.round(left * size), bottom: Math.round(bottom * size), right: Math.round(0.9 * size), top: Math.round(0.5 * size) }
}

/** Bokeh's own labels are padded, as in 5.000e-12, and collide. */
function tickText(value, span, plain) {
  if (Math.abs(value) < 1e-9 * span) return "0"
  const digits = clamp(Math.ceil(Math.log10(Math.abs(value) / span)) + 4, 1, 16)
  const rounded = Number(value.toPrecision(digits))
  return (plain ? String(rounded) : rounded.toExponential().replace("+", "")).replaceAll("-", "−")
}

/** How many ticks there is room for, along x and y. */
export const tickCounts = (canvas, size) => [clamp(Math.round(canvas.clientWidth / size / 6), 2, 6), clamp(Math.round(canvas.clientHeight / size / 4), 3, 6)]

export function styleAxes(model, { size, family, colours }, pane, counts) {
  const room = borders(model, { size }, pane)
  set(model, Object.fromEntries(Object.entries(room).map(([side, pixels]) => [`min_border_${side}`, pixels])))
  for (const [i, [axis]] of [model.below, model.left].entries()) {
    if (!axis) continue
    const { title, ticks, low, high } = i ? pane.y : pane.x
    const reach = Math.max(Math.abs(low), Math.abs(high))
    const long = reach > 1e4 * (high - low)
    const plain = reach >= 1e-3 && reach < (long ? 1e15 : 1e5)
    const count = i || (plain && !long) ? counts[i] : long ? 2 : Math.max(counts[i] - 2, 2)
    const ticker = ticks
      ? new (Bokeh.Models.get("FixedTicker"))({ ticks: ticks.map(([at]) => at) })
      : new (Bokeh.Models.get("BasicTicker"))({ desired_num_ticks: count, num_minor_ticks: 0 })
    axis.formatter.doFormat = (values) => values.map((value) => tickText(value, high - low, plain))
    set(axis, {
      ticker,
      // Bokeh would read $$…$$ in a string as TeX, and a user's column name must stay text.
      axis_label: title ? new (Bokeh.Models.get("PlainText"))({ text: title }) : null,
      major_label_overrides: new Map(ticks ?? []),
      axis_line_color: colours.muted,
      major_tick_line_color: colours.muted,
      major_tick_out: 4,
      major_label_standoff: 3,
      major_label_text_color: colours.muted,
      major_label_text_font: family,
      major_label_text_font_size: `${0.9 * size}px`,
      axis_label_standoff: 2,
      axis_label_text_color: colours.data,
      axis_label_text_font: family,
      axis_label_text_font_size: `${0.95 * size}px`,
      axis_label_text_font_style: "normal",
    })
    set(model.center[i], { ticker, grid_line_color: colours.rule, grid_line_alpha: 0.6 })
  }
}

function ramp(from, to) {
  const channels = (colour) => [1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16))
  const [a, b] = [from, to].map(channels)
  return Array.from({ length: 32 }, (_, i) => `rgb(${a.map((value, k) => Math.round(value + ((b[k] - value) * i) / 31))})`)
}

/** Strokes and markers grow with the type, so that they read from the back of a hall. */
export function styleMark(mark, { size, colours }) {
  const { glyph } = mark.renderer
  const colour = colours[mark.role]
  mark.natural ??= { line_width: glyph.line_width.value, size: glyph.size?.value }
  for (const [name, value] of Object.entries(mark.natural)) if (value) set(glyph, { [name]: (value * size) / BASE_FONT_PX })
  if (mark.kind !== "tiles") return set(glyph, { line_color: colour, ...(mark.kind !== "line" && { fill_color: colour }) })
  const below = mark.negative ? ramp(colours[mark.negative], colours.paper) : []
  set(glyph.fill_color.transform, { palette: [...below, ...ramp(colours.paper, colour)] })
  set(glyph, { line_color: mark.negative ? colours.muted : colour })
}

/** Hundreds of solid dots would hide the line that runs through them. */
export function fadeCrowd(mark) {
  const { glyph } = mark.renderer
  const crowded = mark.x.length > CROWD
  mark.solid ??= { fill_alpha: glyph.fill_alpha.value, line_alpha: glyph.line_alpha.value }
  if (crowded === Boolean(mark.crowded)) return
  mark.crowded = crowded
  for (const [name, alpha] of Object.entries(mark.solid)) set(glyph, { [name]: crowded ? 0.35 * alpha : alpha })
}
