/** What flat plots and spaces share: a title, marks that ease from frame to frame, and what lies over them. */

import { fill, h, setText } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { lerp } from "lsqlab/plot/geometry.js"
import { Labels } from "lsqlab/plot/labels.js"
import { Glow } from "lsqlab/plot/linking.js"
import { Mark } from "lsqlab/plot/mark.js"
import { SMALLEST_TYPE, textWidth } from "lsqlab/plot/style.js"

/** @typedef {import("lsqlab/plot/figure.js").Shown} Shown */
/** @typedef {Record<string, number>} Numbers */

const JUMP_MS = 250
const NO_COLUMNS = {}
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)")

/** @param {Numbers} a @param {Numbers | undefined} b */
export const alike = (a, b) => Object.keys(a).every((key) => a[key] === b?.[key])

/** A subclass supplies `aim`, `paint`, `project`, and `render` for a saved picture. */
export class Drawing {
  /** @type {import("lsqlab/plot/style.js").Style} */
  style
  /** @type {import("lsqlab/plot/axes.js").Pane} */
  pane
  /** The frame in which marks are drawn. Pixels count from its top left corner. @type {import("lsqlab/plot/geometry.js").Box} */
  box
  /** The ranges or the camera: as drawn, where they are going, and where their easing began. @type {Numbers} */
  view
  /** @type {Numbers} */
  goal
  /** @type {{start: number, view: Numbers} | null} */
  easing = null
  titleSize = Infinity
  /** Labels that belong to no mark. @type {import("lsqlab/plot/label_candidates.js").Candidate[]} */
  signs = []
  /** Whether it has been in sight since it was last drawn, so that there is something to ease from. */
  watched = false
  /** @type {Promise<void> | undefined} */
  built

  /** @param {string} name @param {any} spec from viz/lessons/kit/plot.py @param {import("lsqlab/plot/figure.js").Figure} figure */
  constructor(name, spec, figure) {
    this.name = name
    this.spec = spec
    this.figure = figure
    /** @type {Mark[]} */
    this.marks = spec.marks.map((mark) => new Mark(mark))
    this.title = h(`figcaption.${spec.role}`, { hidden: !spec.title })
    this.canvas = h("div.canvas", { role: "img", "aria-label": spec.about })
    this.overlay = h("div.overlay", { "data-hint": t`Enter: next point` })
    this.element = h("figure", { "data-plot": name, hidden: true }, this.title, h("div.frame", {}, this.canvas, this.overlay))
    Object.assign(this.element, { drawing: this }) // for whoever inspects the page
    this.glow = new Glow(this)
    this.labels = new Labels(this)
    this.room = { width: 0, height: 0 }
  }

  /** Take up the plot's size and the figure's style. @param {import("lsqlab/plot/style.js").Style} style */
  measure(style) {
    this.outer = this.element.clientWidth
    this.style = style
    this.element.style.cssText += `font-size: ${this.style.size}px; --size: ${this.style.size}px; --small: ${this.style.small}px; --scale: ${this.style.scale}`
    this.titleSize = Infinity
    this.fitTitle()
    this.room = { width: this.canvas.clientWidth, height: this.canvas.clientHeight }
    this.measured = true
    for (const mark of this.marks) mark.stale = true
  }

  /** A long title shrinks, and then takes a second line. It never grows back under the hand. */
  fitTitle() {
    const { size, family } = this.style
    const fitting = Math.floor((size * (this.outer - 4)) / textWidth(this.title.textContent, `500 ${size}px ${family}`))
    if (fitting >= this.titleSize) return
    this.titleSize = Math.min(size, fitting)
    this.title.style.fontSize = `${Math.max(this.titleSize, SMALLEST_TYPE)}px`
    this.title.classList.toggle("long", this.titleSize < SMALLEST_TYPE)
    if (this.titleSize < SMALLEST_TYPE) this.room = { width: this.canvas.clientWidth, height: this.canvas.clientHeight }
  }

  /** @param {Shown} shown */
  caption(shown) {
    setText(this.title, fill(this.spec.title, shown.frame.readouts))
  }

  /** A mark's columns in what is shown, or null if it is hidden. @param {Mark} mark @param {Shown} shown */
  columnsOf(mark, shown) {
    const [{ spec }, { frame, pinned, hidden }] = [mark, shown]
    if (!mark.isOn(shown) || hidden?.has(spec.role) || hidden?.has(spec.tells)) return null
    return (spec.ghost ? pinned : frame)?.marks[spec.name] ?? (spec.fixed || spec.corner ? NO_COLUMNS : null)
  }

  /**
   * The scene's pane, with y stretched as the frame asks once the hand has let go. It is the same object until it changes.
   * @param {Shown} shown @param {Shown["motion"]} motion
   */
  paneOf({ panes, frame, holds }, motion) {
    const [given, last] = [panes[this.name], this.staged]
    const stretch = (motion === "hand" ? last?.stretch : Number(frame.readouts[this.spec.stretch])) || 1
    const aspect = given.aspect && holds(this.spec.aspectLayer) ? given.aspect / stretch : null
    if (given === last?.given && aspect === this.pane.aspect) return this.pane
    this.staged = { given, stretch }
    return { ...given, aspect }
  }

  /** Set out for a new state. @param {Shown} shown @param {Shown["motion"]} motion @param {number} now */
  update(shown, motion, now) {
    const [before, { measured, watched }] = [this.pane, this]
    this.measured = false
    this.watched = true
    this.pane = this.paneOf(shown, motion)
    const restaged = before !== this.pane
    this.fitTitle()
    const moved = this.marks.filter((mark) => mark.take(this.columnsOf(mark, shown))).length > 0
    const goal = this.aim(measured || restaged ? "jump" : motion)
    if (!moved && !restaged && alike(goal, this.goal)) return
    this.goal = goal
    const gliding = motion === "jump" || restaged || this.easing
    const eases = watched && motion !== "hand" && !lessMotion.matches && (gliding || !alike(goal, this.view))
    for (const mark of this.marks) mark.from = eases && gliding ? mark.columns : null
    this.easing = eases ? { start: now, view: this.view } : null
    if (eases && restaged) this.carryOver()
  }

  /** Draw the present moment. Says if there is more to come. @param {number} now */
  draw(now) {
    const { easing, goal } = this
    const time = easing ? Math.min((now - easing.start + 16) / JUMP_MS, 1) : 1
    const t = time * time * (3 - 2 * time)
    const view =
      easing && t < 1 ? Object.fromEntries(Object.keys(goal).map((key) => [key, lerp(easing.view[key], goal[key], t)])) : goal
    if (t === 1) this.easing = null
    this.view = view
    for (const mark of this.marks) mark.ease(t)
    this.paint()
    this.labels.place()
    this.glow.draw()
    return t < 1
  }

  /** A box that has not changed stays the same object. @param {import("lsqlab/plot/geometry.js").Box} box */
  setBox(box) {
    if (!alike(box, this.box)) this.box = box
  }

  /** A mark's vertices, in pixels. @param {Mark} mark */
  pixelsOf(mark) {
    return (mark.pixels ??= this.project(mark.columns))
  }

  /**
   * Where a pointer is in the frame, even if a slide has scaled the page.
   * @param {MouseEvent} event @returns {[number, number]}
   */
  pointer({ clientX, clientY }) {
    const { left, top, width } = this.overlay.getBoundingClientRect()
    const scale = width / this.overlay.offsetWidth
    return [(clientX - left) / scale - this.box.left, (clientY - top) / scale - this.box.top]
  }

  /** x, y and radius of things, other than dots, that no label may cover. @returns {number[]} */
  obstacles() {
    return []
  }

  /**
   * What it costs a label to lie in a place, for reasons other than lines.
   * @type {(spot: import("lsqlab/plot/labels.js").Spot) => number}
   */
  clutter() {
    return 0
  }

  /** Prepare to ease from one pane to another. */
  carryOver() {}

  /** The view to end at. @type {(motion: Shown["motion"]) => Numbers} */
  aim() {
    throw new TypeError("A subclass aims.")
  }

  /** Draw the marks as they stand. */
  paint() {
    throw new TypeError("A subclass paints.")
  }

  /** @type {(columns: import("lsqlab/plot/mark.js").Columns) => import("lsqlab/plot/mark.js").Pixels} */
  project() {
    throw new TypeError("A subclass projects.")
  }
}
