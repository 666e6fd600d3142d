/** What dragging a handle does: it edits a points control, moves sliders, scrubs, or places a guess. */

import { clamp } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { guessed } from "lsqlab/plot/guess.js"

/** @typedef {import("lsqlab/plot/plot.js").Plot} Plot */
/** @typedef {import("lsqlab/plot/mark.js").Mark} Mark */
/**
 * @typedef {object} DragAction
 * @property {string} key the same from frame to frame
 * @property {string} kind the classes of its button
 * @property {string} name its `data-handle`
 * @property {number[]} at where it is drawn, in the plot's units
 * @property {number} size of the dot under it
 * @property {() => string} describe for screen readers
 * @property {() => {from: number[], move: (to: number[], gesture: object) => void}} take begins a drag
 * @property {{control: string, index: number}} [point] the point that it stands for
 * @property {boolean} [removable]
 */

const ROOM_FOR_A_HALO = 3500 // square pixels

/** A number to finer than a pixel of a span, and short enough for an address. @param {number} value @param {number} span */
function brief(value, span) {
  const step = 10 ** Math.floor(Math.log10(Math.abs(span) / 700))
  return Number((Math.round(value / step) * step).toPrecision(15))
}

const spans = ({ ranges: { x0, x1, y0, y1 } }) => [x1 - x0, y1 - y0]

/** @param {Plot} plot @param {number[]} point */
const rounded = (plot, point) => point.map((value, k) => brief(value, spans(plot)[k]))

/** Where a point is drawn: at its logarithm, on a log axis. @param {Plot} plot @param {number[]} point */
const positionOf = ({ pane }, point) => point.map((value, k) => ([pane.x, pane.y][k].log ? Math.log10(value) : value))

/** The point that is drawn at a position, rounded. @param {Plot} plot @param {number[]} position */
export const pointAt = (plot, position) =>
  position.map((at, k) =>
    [plot.pane.x, plot.pane.y][k].log ? brief(10 ** at, 10 ** at * spans(plot)[k]) : brief(at, spans(plot)[k]),
  )

/** The newest value of a control. @param {import("lsqlab/plot/figure.js").Shown} shown @param {string} name */
export const newest = ({ wanted, values }, name) => wanted?.[name] ?? values[name]

/**
 * Noise moves a point from its stored place, and a drag has to allow for that.
 * @param {Plot} plot @param {Mark} mark @returns {DragAction[]}
 */
function points(plot, mark) {
  const { figure } = plot
  const control = mark.spec.handles
  const { label, fixed } = figure.lesson.controls[control]
  const { x, y } = mark.columns
  const stored = figure.shown.draggable(control) ? figure.shown.values[control] : []
  const crowded = stored.length > 20 || plot.box.width * plot.box.height < stored.length * ROOM_FOR_A_HALO
  return stored.flatMap((place, index) => {
    if (!place.length || !Number.isFinite(x[index] + y[index])) return []
    const take = () => {
      const offset = positionOf(plot, place).map((at, k) => at - [mark.target.x, mark.target.y][k][index])
      const latest = newest(figure.shown, control)[index]
      const move = (to, gesture) => {
        const all = newest(figure.shown, control)
        if (all[index]?.length)
          figure.actions.set(
            control,
            all.with(
              index,
              pointAt(
                plot,
                to.map((value, k) => value + offset[k]),
              ),
            ),
            gesture,
          )
      }
      return { from: positionOf(plot, latest?.length ? latest : place).map((value, k) => value - offset[k]), move }
    }
    return {
      key: `${mark.spec.name}/${index}`,
      kind: `handle.${mark.role}${crowded ? ".many" : ""}`,
      name: control,
      at: [x[index], y[index]],
      size: mark.size(index),
      describe: () => t`${label} ${index + 1} at ${pointAt(plot, [mark.target.x[index], mark.target.y[index]]).join(", ")}`,
      take,
      point: { control, index },
      removable: figure.shown.editable && !fixed,
    }
  })
}

/** @param {Plot} plot @param {Mark} mark @returns {DragAction[]} */
function sliders(plot, mark) {
  const { figure } = plot
  const { controls } = figure.lesson
  const names = mark.spec.slides.map((name) => name && figure.shown.draggable(name) && name)
  const { x, y } = mark.columns
  return Array.from(names.some(Boolean) ? x : [], (_, i) => {
    const take = () => {
      const [from, start] = [[mark.target.x[i], mark.target.y[i]], names.map((name) => name && figure.shown.values[name])]
      const move = (to, gesture) => {
        for (const [k, name] of names.entries()) {
          const rate = mark.spec.rate[k]
          if (!name) continue
          const [low, high] = controls[name].bounds
          figure.actions.set(name, clamp(brief(start[k] + rate * (to[k] - from[k]), rate * spans(plot)[k]), low, high), gesture)
        }
      }
      return { from, move }
    }
    const describe = () =>
      names
        .filter(Boolean)
        .map((name) => `${controls[name].label} ${figure.shown.values[name]}`)
        .join(", ")
    return {
      key: `${mark.spec.name}/${i}`,
      kind: `handle.${mark.role}`,
      name: names.filter(Boolean).join(" "),
      at: [x[i], y[i]],
      size: mark.size(i),
      describe,
      take,
    }
  }).filter(({ at }) => Number.isFinite(at[0] + at[1]))
}

/**
 * Set the scrubbed slider to the value at a place on the x axis.
 * @param {Plot} plot @param {number[]} place @param {object} gesture
 */
export function scrub({ figure, pane, spec }, [x], gesture) {
  figure.actions.scrub(spec.scrub, { value: pane.x.log ? 10 ** x : x }, gesture)
}

/** @param {Plot} plot @returns {DragAction[]} */
function knob(plot) {
  const { figure, pane, ranges, spec } = plot
  if (!spec.scrub || !figure.shown.draggable(spec.scrub)) return []
  const { label, role } = figure.lesson.controls[spec.scrub]
  const value = figure.shown.values[spec.scrub]
  const x = pane.x.log ? Math.log10(value) : value
  const at = [clamp(x, ranges.x0, ranges.x1), ranges.y0]
  const take = () => ({ from: at, move: (to, gesture) => scrub(plot, to, gesture) })
  return [{ key: "knob", kind: `knob.${role ?? "muted"}`, name: spec.scrub, at, size: 0, describe: () => label, take }]
}

/** @param {Plot} plot @returns {DragAction[]} */
function guess(plot) {
  const { figure } = plot
  return (figure.shown.guess?.locked ? [] : guessed(plot)).map((at, i) => {
    const move = (to, gesture) => {
      const [present, place] = [figure.shown.guess, rounded(plot, to)]
      if (present) figure.actions.guess(present.kind === "line" ? present.at.with(i, place[1]) : place, gesture)
    }
    const describe = () => t`Your guess, at ${pointAt(plot, at).join(", ")}`
    return { key: `guess/${i}`, kind: "handle.other", name: "guess", at, size: 13, describe, take: () => ({ from: at, move }) }
  })
}

/** @param {Plot} plot @returns {DragAction[]} */
export function dragActions(plot) {
  const held = (mark) => (mark.spec.handles ? points(plot, mark) : mark.spec.slides ? sliders(plot, mark) : [])
  return [...plot.marks.filter((mark) => mark.visible).flatMap(held), ...knob(plot), ...guess(plot)]
}
