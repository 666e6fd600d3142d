/** A lesson's plots, in whatever box the page gives them. It shows a state, and reports what the hand does. */

import { h, same } from "lsqlab/page/dom.js"
import { newest } from "lsqlab/plot/drag_actions.js"
import { chooseGrid, plotsIn, plotsOf } from "lsqlab/plot/layout.js"
import { LIT } from "lsqlab/plot/linking.js"
import { png, svg } from "lsqlab/plot/picture.js"
import { Plot } from "lsqlab/plot/plot.js"
import { Space } from "lsqlab/plot/space.js"
import { readStyle } from "lsqlab/plot/style.js"

/** @typedef {Pick<Protocol.Frame, "marks" | "readouts">} Frame */
/** @typedef {{control: string, index: number}} Chosen */
/**
 * @typedef {object} Shown
 * @property {string} view
 * @property {string[] | null} [plots] only these, laid out evenly
 * @property {Record<string, import("lsqlab/plot/axes.js").Pane>} panes
 * @property {Frame} frame
 * @property {Frame | null} [pinned]
 * @property {number | null} [tilt] of the spaces that have no control for it
 * @property {Record<string, any>} values of the frame
 * @property {Record<string, any>} [wanted] the newest values, for the camera and as the base of edits
 * @property {(condition: string) => boolean} holds
 * @property {Set<string>} [hidden] colour roles
 * @property {string} theme
 * @property {Chosen | null} [chosen]
 * @property {(control: string) => boolean} draggable
 * @property {boolean} editable whether points may be added and removed
 * @property {"jump" | "hand" | "rest"} motion ease and refit; at once with the axes still; refit if the subject has left
 * @property {{plot: string, role: string, kind: "point" | "line", at: number[], xs?: number[], locked?: boolean} | null} [guess]
 */
/**
 * Edits with the same `gesture` are one drag.
 * @typedef {object} Actions
 * @property {(control: string, value: any, gesture: object) => void} set
 * @property {(control: string, place: {value: number}, gesture: object) => void} scrub
 * @property {(degrees: number, gesture: object) => void} tilt
 * @property {(point: Chosen | null) => void} choose
 * @property {(at: number[], gesture: object) => void} guess
 * @property {(sentence: string) => void} notify
 */

const FADED = 0.22

export class Figure {
  /** @type {Shown} */
  shown
  /** The plots in sight. @type {(Plot | Space)[]} */
  visible = []
  /** @type {import("lsqlab/plot/linking.js").Lit | null} */
  lit = null
  /** How to go to a state that is not yet drawn. @type {Shown["motion"] | null} */
  motion = null
  /** @type {Promise<void> | null} */
  drawing = null
  /** Settles when it may next draw. @type {Promise<any>} */
  turn = Promise.resolve()
  /** The listeners of a pointer that is dragging in a plot. @type {AbortController | null} */
  held = null
  size = [0, 0]

  /** @param {Protocol.Lesson} lesson @param {Actions} actions */
  constructor(lesson, actions) {
    this.lesson = lesson
    this.actions = actions
    this.plots = new Map(
      Object.entries(lesson.plots).map(([name, spec]) => [name, new (spec.z ? Space : Plot)(name, spec, this)]),
    )
    this.element = h(
      "div.figure",
      {},
      [...this.plots.values()].map((plot) => plot.element),
    )
    this.element.addEventListener(LIT, (event) => this.light(/** @type {CustomEvent} */ (event).detail))
    this.observer = new ResizeObserver(() => {
      if (!this.shown || same(this.size, [this.element.clientWidth, this.element.clientHeight])) return
      this.layOut()
      this.turn = new Promise(requestAnimationFrame) // drawing resizes things, which an observer must not do
      this.request("rest")
    })
    this.observer.observe(this.element)
  }

  /** Leave the page for good, and free Bokeh's views. */
  async remove() {
    this.observer.disconnect()
    await this.ready
    for (const plot of this.plots.values()) if (plot instanceof Plot) plot.document?.clear()
    this.visible = []
    this.element.remove()
  }

  /** The marks that a request must ask for. @param {string} view @param {string[] | null} [plots] @param {string[]} [off] layers */
  marks(view, plots, off = []) {
    const wanted = plots?.length ? plots : plotsOf(this.lesson.views[view])
    const specs = [...this.plots.values()].flatMap(({ name, spec }) =>
      spec.marks.filter(({ ghost, layer }) => ghost || (wanted.includes(name) && !off.includes(layer))),
    )
    return [...new Set(specs.map(({ name }) => name))]
  }

  /** @param {Shown} shown */
  show(shown) {
    const before = this.shown
    this.shown = shown
    const look = (state) => [state.view, state.plots, state.theme]
    if (!before || !same(look(before), look(shown))) this.layOut(before?.theme !== shown.theme)
    for (const plot of this.visible) plot.caption(shown)
    this.request(shown.motion)
  }

  layOut(restyle = true) {
    const { element, shown } = this
    this.size = [element.clientWidth, element.clientHeight]
    const grid = chooseGrid(
      this.lesson.views[shown.view],
      shown.plots?.filter((name) => this.plots.has(name)) ?? null,
      shown.panes,
      this.size,
    )
    if (!restyle && same(grid, this.grid)) return
    this.grid = grid
    const tracks = (shares) => shares.map((share) => `minmax(0, ${(100 * share).toFixed(2)}fr)`).join(" ")
    element.style.gridTemplateAreas = grid.cells
      .map((row) => `"${row.map((name) => (name === "." ? name : `plot-${name}`)).join(" ")}"`)
      .join(" ")
    element.style.gridTemplateColumns = tracks(grid.widths)
    element.style.gridTemplateRows = tracks(grid.heights)
    this.visible = plotsIn(grid).flatMap((name) => this.plots.get(name) ?? [])
    for (const plot of this.plots.values()) {
      plot.element.hidden = !this.visible.includes(plot)
      plot.watched &&= !plot.element.hidden
      plot.element.style.gridArea = `plot-${plot.name}`
    }
    for (const plot of this.visible) plot.caption(shown)
    this.unmeasured = true
  }

  /**
   * Draw at once, or on the next screen frame if this one has had its drawing. A jump that is still waiting stays a jump.
   * @param {Shown["motion"]} [motion]
   */
  request(motion) {
    if (motion && !(this.motion === "jump" && motion === "rest")) this.motion = motion
    this.drawing ??= this.turn.then(() => {
      this.drawing = null
      this.turn = new Promise(requestAnimationFrame)
      this.draw(performance.now())
    })
  }

  /** @param {number} now */
  draw(now) {
    const { visible, shown, motion, lit } = this
    // A figure that has just left the page still has its size, but no colours.
    if (!this.element.isConnected || !this.size[0] || !this.size[1] || !visible.length) return
    this.motion = null
    const style = this.unmeasured && readStyle(this.element, visible.length)
    if (style) for (const plot of visible) plot.measure(style)
    this.unmeasured = false
    if (motion) for (const plot of visible) plot.update(shown, this.held ? "hand" : motion, now)
    const marks = visible.flatMap((plot) => plot.marks)
    const fading = lit?.afar && marks.some((mark) => mark.visible && mark.role === lit.role)
    for (const mark of marks) {
      const strength = fading && mark.role !== lit.role ? FADED : 1
      mark.stale ||= strength !== mark.strength
      mark.strength = strength
    }
    if (visible.filter((plot) => plot.draw(now)).length) this.request()
  }

  /** Settles when the plots in sight are built, and any easing has ended. @returns {Promise<void>} */
  get ready() {
    const wait = async () => {
      do {
        await this.drawing
        await Promise.all(this.visible.map((plot) => plot.built))
      } while (this.drawing)
    }
    return wait()
  }

  /** @param {import("lsqlab/plot/linking.js").Lit | null} lit */
  light(lit) {
    if (same(lit, this.lit)) return
    this.lit = lit
    if (this.shown) this.request()
  }

  /**
   * Follow a pressed pointer until it lets go.
   * @param {PointerEvent} press @param {HTMLElement} element @param {(event: PointerEvent) => void} move
   */
  follow({ pointerId }, element, move) {
    this.letGo()
    const listening = new AbortController()
    const on = (type, listener) =>
      window.addEventListener(type, (event) => event.pointerId === pointerId && listener(event), {
        capture: true,
        signal: listening.signal,
      })
    element.setPointerCapture(pointerId)
    this.held = listening
    on("pointermove", move)
    for (const type of ["pointerup", "pointercancel"]) on(type, () => this.letGo())
  }

  letGo() {
    if (!this.held) return
    this.held.abort()
    this.held = null
    this.request("rest")
  }

  /** The handles in sight to which points can be added. */
  get editors() {
    return this.visible.flatMap((plot) => (plot instanceof Plot && plot.handles.editor ? plot.handles : []))
  }

  get canEdit() {
    return this.editors.length > 0
  }

  get canPin() {
    return this.visible.some((plot) => plot.marks.some(({ spec }) => spec.ghost))
  }

  addPoint() {
    this.editors[0]?.add()
  }

  /**
   * Remove the chosen point, or else the last. It leaves a gap, so the others keep their noise.
   * @param {Chosen | null} [point]
   */
  removePoint(point = this.shown.chosen) {
    const { editors } = this
    const control = (editors.find(({ editor }) => editor === point?.control) ?? editors[0])?.editor
    if (!control) return
    const points = newest(this.shown, control)
    const index =
      point?.control === control && points[point.index]?.length ? point.index : points.findLastIndex((each) => each.length)
    if (index < 0) return
    this.actions.set(control, points.with(index, []), {})
    this.actions.choose(null)
    for (const handles of editors) handles.release({ control, index })
  }

  /** @returns {Promise<Blob>} */
  png() {
    return this.still().then(png)
  }

  /** With labels as text. @returns {Promise<string>} */
  svg() {
    return this.still().then(svg)
  }

  /** The figure at rest, with nothing lit. */
  async still() {
    this.light(null)
    await this.ready
    return this
  }
}
