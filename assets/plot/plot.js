/** A flat plot, drawn by Bokeh. */

import { same } from "lsqlab/page/dom.js"
import { contains, extent, holding, planAxes, styleAxes, trueScale } from "lsqlab/plot/axes.js"
import { alike, Drawing } from "lsqlab/plot/drawing.js"
import { GLYPHS } from "lsqlab/plot/glyphs.js"
import { guessColumns, guessed, guessMarks } from "lsqlab/plot/guess.js"
import { Handles } from "lsqlab/plot/handles.js"
import { makePlot, makeRenderer } from "lsqlab/plot/models.js"
import { set, tuneDocument, tuneView, whenPainted } from "lsqlab/plot/tuning.js"

/** @typedef {import("lsqlab/plot/axes.js").View} View */
/** @typedef {import("lsqlab/plot/geometry.js").Point} Point */

export class Plot extends Drawing {
  handles = new Handles(this)
  /** @type {Map<import("lsqlab/plot/mark.js").Mark, {renderer: any, look: string}>} */
  renderers = new Map()
  /** The view, widened where the scale must be true. @type {View} */
  ranges

  /** @type {Drawing["update"]} */
  update(shown, motion, now) {
    if (guessed(this).length && !this.marks.at(-1)?.spec.guess) this.marks.push(...guessMarks())
    this.equip(this.marks.filter((mark) => mark.kind !== "note" && !this.renderers.has(mark) && mark.isOn(shown)))
    super.update(shown, motion, now)
  }

  /** @type {Drawing["columnsOf"]} */
  columnsOf(mark, shown) {
    return mark.spec.guess ? guessColumns(mark, guessed(this)) : super.columnsOf(mark, shown)
  }

  /** @type {Drawing["aim"]} */
  aim(motion) {
    const { pane } = this
    const present = /** @type {View} */ (this.goal)
    let goal = present
    if (motion !== "hand") {
      const box = this.frameFor(planAxes(pane, holding(pane, extent([], pane), this.room), this.style, this.room, this.spec))
      const subject = extent(
        this.marks.filter((mark) => mark.spec.subject),
        pane,
      )
      goal = holding(pane, subject, box)
      const area = ({ x0, x1, y0, y1 }) => (x1 - x0) * (y1 - y0)
      if (motion === "rest" && contains(trueScale(present, pane.aspect, this.box), subject) && area(present) < 2 * area(goal))
        goal = present
    }
    if (motion === "jump" || goal !== present || this.planned !== this.room) this.planAxes(goal)
    return goal
  }

  /** @param {ReturnType<typeof planAxes>} plan */
  frameFor({ margins: { left, top, right, bottom } }) {
    return { left, top, width: Math.max(this.room.width - left - right, 1), height: Math.max(this.room.height - top - bottom, 1) }
  }

  /** @param {View} view */
  planAxes(view) {
    const { pane, style, room, spec } = this
    const plan = planAxes(pane, view, style, room, spec)
    if (!same(plan, this.plan) || style !== this.styled) styleAxes(this.model, plan, style, spec.grid)
    this.plan = plan
    this.planned = room
    this.styled = style
    const box = this.frameFor(plan)
    this.setBox(box)
    const titles = [
      { text: pane.y.title && `↑ ${pane.y.title}`, corner: "top left", outside: plan.inside.y ? null : [-box.left, -box.top] },
      {
        text: pane.x.title && `${pane.x.title} →`,
        corner: "bottom right",
        outside: plan.inside.x ? null : [box.width + plan.margins.right, room.height - box.top - 0.32 * style.small],
      },
    ]
    this.signs = titles
      .filter(({ text }) => text && spec.axes)
      .map((title) => ({ ...title, key: title.corner, role: "muted", quiet: true, axis: true }))
  }

  /** The axes change at once, and the marks glide from where they were on screen. */
  carryOver() {
    const [from, to] = [this.ranges, trueScale(/** @type {View} */ (this.goal), this.pane.aspect, this.box)]
    const moved = (column, a, b) => column.map((value) => to[a] + ((value - from[a]) / (from[b] - from[a])) * (to[b] - to[a]))
    for (const mark of this.marks)
      mark.from &&= mark.columns = { ...mark.from, x: moved(mark.from.x, "x0", "x1"), y: moved(mark.from.y, "y0", "y1") }
    if (this.easing) this.easing.view = this.goal
  }

  /** A renderer is slow to build, so a mark gets one when it is first on. @param {import("lsqlab/plot/mark.js").Mark[]} marks */
  equip(marks) {
    if (this.model && !marks.length) return
    for (const mark of marks) this.renderers.set(mark, { renderer: makeRenderer(mark.spec), look: "" })
    const renderers = this.marks.flatMap((mark) => this.renderers.get(mark)?.renderer ?? [])
    if (this.model) {
      this.built = this.built?.then(() => {
        set(this.model, { renderers })
        return whenPainted(this.bokeh)
      })
    } else {
      this.model = makePlot(this.spec.axes, renderers)
      this.document = this.model.document
      tuneDocument(this.document)
    }
  }

  async embed() {
    const views = await Bokeh.embed.add_document_standalone(this.document, this.canvas)
    this.bokeh = views.get(this.model)
    this.bokeh.el.inert = true // or Tab would stop at it. The overlay takes all input.
    this.flush = tuneView(this.bokeh)
    await whenPainted(this.bokeh)
  }

  paint() {
    const ranges = trueScale(/** @type {View} */ (this.view), this.pane.aspect, this.box)
    if (!alike(ranges, this.ranges) || this.box !== this.painted) {
      this.ranges = ranges
      this.painted = this.box
      set(this.model.x_range, { start: ranges.x0, end: ranges.x1 })
      set(this.model.y_range, { start: ranges.y0, end: ranges.y1 })
      for (const mark of this.marks) {
        mark.pixels = null
        mark.stale ||= mark.kind === "arrows"
      }
    }
    for (const [mark, entry] of this.renderers) {
      const { renderer } = entry
      if (renderer.visible !== mark.visible) set(renderer, { visible: mark.visible })
      if (!mark.stale || !mark.visible) continue
      mark.stale = false
      const { data, look } = GLYPHS[mark.kind](mark, this)
      renderer.data_source.setv({ data }, { sync: false, check_eq: false })
      const key = JSON.stringify(look)
      if (key !== entry.look) set(renderer.glyph, look)
      entry.look = key
    }
    this.built ??= this.embed()
    this.flush?.()
    this.handles.place()
  }

  /** @type {Drawing["obstacles"]} */
  obstacles() {
    const knob = this.handles.all.get("knob")
    return knob ? [...knob.pixels, 0.6 * this.style.size] : []
  }

  /** @type {Drawing["project"]} */
  project({ x, y }) {
    const [{ x0, x1, y0, y1 }, { width, height }] = [this.ranges, this.box]
    return { x: x.map((value) => ((value - x0) / (x1 - x0)) * width), y: y.map((value) => ((y1 - value) / (y1 - y0)) * height) }
  }

  /** @param {number[]} point @returns {Point} */
  toPixels([x, y]) {
    const pixels = this.project({ x: Float64Array.of(x), y: Float64Array.of(y) })
    return [pixels.x[0], pixels.y[0]]
  }

  /** @param {number[]} pixels @returns {Point} */
  toData([px, py]) {
    const [{ x0, x1, y0, y1 }, { width, height }] = [this.ranges, this.box]
    return [x0 + (px / width) * (x1 - x0), y1 - (py / height) * (y1 - y0)]
  }

  /** The marks and axes on a canvas layer of their own. @param {"png" | "svg"} type */
  render(type) {
    return this.bokeh.export(type)
  }
}
