/** Three dimensions, on a plain canvas. Frames carry x, y and z; the camera is here. */

import { clamp, h, required } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { alike, Drawing } from "lsqlab/plot/drawing.js"
import { newest } from "lsqlab/plot/drag_actions.js"
import { KEYS } from "lsqlab/plot/handles.js"
import { areaMesh, surfaceMesh } from "lsqlab/plot/meshes.js"
import { drawMark, outline } from "lsqlab/plot/pen.js"
import { BEHIND, FIRM, Rasterizer } from "lsqlab/plot/rasterizer.js"

/** @typedef {import("lsqlab/plot/pen.js").Pen} Pen */
/** @typedef {import("lsqlab/plot/geometry.js").Column} Column */

const RADIANS = Math.PI / 180
const DEGREES_A_PIXEL = 0.4
const KEY_DEGREES = 5
const MOVING_MS = 6 // for all of a figure's surfaces. A slow machine paints them coarser while they move.
const STILL_PIXELS = 4e6

export class Space extends Drawing {
  screen = /** @type {HTMLCanvasElement} */ (this.canvas.appendChild(h("canvas")))
  rasterizer = new Rasterizer()
  /** Pixels of a moving surface to one of the page's. */
  detail = 1
  /** The camera while the hand has it, before it is rounded for the page. @type {{turn: number, tilt: number} | null} */
  steered = null

  /** @param {ConstructorParameters<typeof Drawing>} parts */
  constructor(...parts) {
    super(...parts)
    const { overlay, figure } = this
    overlay.classList.add("turn")
    for (const [key, value] of Object.entries({
      tabindex: "0",
      role: "group",
      "aria-label": t`Turn the picture with the arrow keys`,
    }))
      overlay.setAttribute(key, value)
    // The browser keeps a finger that moves up or down, to scroll, and leaves us one that moves sideways.
    overlay.addEventListener("pointerdown", (press) => {
      if (press.button || !press.isPrimary || !this.goal) return
      const [from, gesture] = [this.view, {}]
      let begun = press.pointerType === "mouse"
      figure.follow(press, overlay, ({ clientX, clientY }) => {
        const [dx, dy] = [clientX - press.clientX, clientY - press.clientY]
        if ((begun ||= Math.abs(dx) > Math.max(6, Math.abs(dy))))
          this.steer(from.turn + DEGREES_A_PIXEL * dx, from.tilt + DEGREES_A_PIXEL * dy, gesture)
      })
    })
    overlay.addEventListener("keydown", (event) => {
      if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return
      event.preventDefault()
      event.stopPropagation()
      const [{ turn, tilt }, [dx, dy]] = [this.camera(), KEYS[event.key]]
      this.steer(turn + KEY_DEGREES * dx, tilt + KEY_DEGREES * dy, overlay)
    })
  }

  camera() {
    const { spec, figure } = this
    return {
      turn: newest(figure.shown, spec.turn),
      tilt: spec.tilt ? newest(figure.shown, spec.tilt) : (figure.shown.tilt ?? spec.tilted),
    }
  }

  /** @param {number} turn @param {number} tilt @param {object} gesture */
  steer(turn, tilt, gesture) {
    const { spec, figure } = this
    const [low, high] = figure.lesson.controls[spec.turn].bounds
    const [flattest, steepest] = figure.lesson.controls[spec.tilt]?.bounds ?? [0, 90]
    const wrapped = turn >= low && turn <= high ? turn : low + ((((turn - low) % 360) + 360) % 360)
    this.steered = {
      turn: high - low >= 359 ? Math.min(wrapped, high) : clamp(turn, low, high),
      tilt: clamp(tilt, flattest, steepest),
    }
    if (!spec.tilt) figure.actions.tilt(Math.round(this.steered.tilt), gesture)
    for (const key of ["turn", "tilt"]) if (spec[key]) figure.actions.set(spec[key], Math.round(this.steered[key]), gesture)
    figure.request("hand")
  }

  /** The floor's corners, at the floor and then at the top. */
  corners() {
    const [{ x, y }, [bottom, top]] = [this.pane, this.spec.z]
    const twice = (...values) => Float64Array.of(...values, ...values)
    return {
      ...this.slanted({ x: twice(x.low, x.high, x.high, x.low), y: twice(y.low, y.low, y.high, y.high) }),
      z: Float64Array.of(...Array(4).fill(bottom), ...Array(4).fill(top)),
    }
  }

  /** Points of the pane's rectangle, moved onto the slanted floor; or back, if `way` is −1. @param {{x: Column, y: Column}} points */
  slanted({ x, y }, way = 1) {
    const middle = (this.pane.x.low + this.pane.x.high) / 2
    return { x, y: Float64Array.from(y, (value, i) => value + way * this.spec.slant * (x[i] - middle)) }
  }

  /** The scale holds still under the hand, and is fitted to the box when it lets go. @type {Drawing["aim"]} */
  aim(motion) {
    const { room, figure, style } = this
    if (!figure.held) this.steered = null
    this.underHand = motion === "hand"
    const camera = this.steered ?? this.camera()
    const turn = this.view ? camera.turn + 360 * Math.round((this.view.turn - camera.turn) / 360) : camera.turn
    this.setBox({ left: 0, top: 0, ...room })
    if (motion === "hand") return { ...this.goal, ...camera, turn }
    const unit = { ...camera, turn, scale: 1 }
    const subjects = this.marks.filter((mark) => mark.spec.subject).map((mark) => mark.target)
    const [whole, ...parts] = [this.corners(), ...subjects].map((columns) => this.project(columns, unit))
    const reach = (axis, middle) => {
      const own = Math.max(...whole[axis].map((value) => Math.abs(value - middle)))
      return parts.reduce(
        (most, part) =>
          part[axis].reduce((a, value) => (Math.abs(value - middle) < 3 * own ? Math.max(a, Math.abs(value - middle)) : a), most),
        own,
      )
    }
    const fitting = (axis, length) => Math.max(length / 2 - 0.5 * style.size, 1) / reach(axis, length / 2)
    return { ...unit, scale: Math.min(fitting("x", room.width), fitting("y", room.height)) }
  }

  /** @param {import("lsqlab/plot/mark.js").Mark} mark */
  pixelsOf(mark) {
    return /** @type {Required<import("lsqlab/plot/mark.js").Pixels>} */ (super.pixelsOf(mark))
  }

  /** @param {Record<string, Column>} columns */
  project({ x, y, z }, { turn, tilt, scale } = this.view) {
    const { pane, box, spec } = this
    const [cos, sin, level, steep] = [
      Math.cos(turn * RADIANS),
      Math.sin(turn * RADIANS),
      Math.cos(tilt * RADIANS),
      Math.sin(tilt * RADIANS),
    ]
    const [mx, my, mz] = [(pane.x.low + pane.x.high) / 2, (pane.y.low + pane.y.high) / 2, (spec.z[0] + spec.z[1]) / 2]
    const pixels = { x: new Float64Array(x.length), y: new Float64Array(x.length), depth: new Float64Array(x.length) }
    for (let i = 0; i < x.length; i++) {
      const away = sin * (x[i] - mx) + cos * (y[i] - my)
      const up = (z ? z[i] : spec.z[0]) - mz
      pixels.x[i] = box.width / 2 + scale * (cos * (x[i] - mx) - sin * (y[i] - my))
      pixels.y[i] = box.height / 2 - scale * (steep * away + level * up)
      pixels.depth[i] = scale * (level * away - steep * up)
    }
    return pixels
  }

  paint() {
    const { box, screen } = this
    const moved = !alike(this.view, this.seen?.view) || box !== this.seen.box || this.pane !== this.seen.pane
    const hurried = this.underHand || Boolean(this.easing)
    if (!moved && !this.marks.some((mark) => mark.stale) && (hurried || !this.seen.hurried)) return
    this.seen = { view: this.view, box, pane: this.pane, hurried }
    for (const mark of this.marks) Object.assign(mark, { stale: false, pixels: null })
    const ratio = Math.min(devicePixelRatio, 2)
    const [width, height] = [Math.round(box.width * ratio), Math.round(box.height * ratio)]
    if (screen.width !== width || screen.height !== height) Object.assign(screen, { width, height })
    const pen = required(screen.getContext("2d"))
    pen.setTransform(ratio, 0, 0, ratio, 0, 0)
    pen.clearRect(0, 0, box.width, box.height)
    const took = this.compose(
      pen,
      hurried ? Math.round(8 * this.detail) / 8 : Math.min(2, Math.sqrt(STILL_PIXELS / (box.width * box.height))),
    )
    const allowed = MOVING_MS * Math.sqrt((box.width * box.height) / (this.figure.size[0] * this.figure.size[1]))
    if (hurried) this.detail = clamp(this.detail * (took > allowed ? 0.96 : took < 0.6 * allowed ? 1.02 : 1), 0.5, ratio)
    this.signs = this.axisSigns()
  }

  /** Titles by the floor's two nearer edges, and a word on what to do. @returns {import("lsqlab/plot/label_candidates.js").Candidate[]} */
  axisSigns() {
    const { x, y } = this.project(this.corners())
    const [cx, cy] = [(x[0] + x[2]) / 2, (y[0] + y[2]) / 2]
    const quiet = { role: "muted", quiet: true, axis: true, gap: 3 }
    const beside = (text, key, edges) => {
      const [a, b] = edges.reduce((near, edge) => (y[edge[0]] + y[edge[1]] > y[near[0]] + y[near[1]] ? edge : near))
      const [px, py, length] = [(x[a] + x[b]) / 2, (y[a] + y[b]) / 2, Math.hypot(x[b] - x[a], y[b] - y[a]) || 1]
      const [nx, ny] = [(y[b] - y[a]) / length, (x[a] - x[b]) / length]
      const way = nx * (px - cx) + ny * (py - cy) < 0 ? -1 : 1
      return { ...quiet, key, text, anchors: [[px, py, way * nx, way * ny, 0]] }
    }
    const post = this.post(x)
    const signs = [
      beside(this.pane.x.title, "x", [
        [0, 1],
        [2, 3],
      ]),
      beside(this.pane.y.title, "y", [
        [1, 2],
        [3, 0],
      ]),
      { ...quiet, key: "z", text: this.spec.zTitle, anchors: [[x[post + 4], y[post + 4], 0.7, -0.7, 0]] },
    ]
    const largest = this.figure.visible.every(
      (other) => !(other instanceof Space) || other.room.width * other.room.height <= this.room.width * this.room.height,
    )
    const hint = { ...quiet, key: "hint", text: largest && t`↻ drag to turn`, corner: "top right" }
    return /** @type {any[]} */ ([...(this.spec.floor ? signs : []), hint]).filter(({ text }) => text)
  }

  /** Words are easier to read off the surfaces. @type {Drawing["clutter"]} */
  clutter({ x, y, width }) {
    return [-0.4, 0, 0.4].reduce((sum, t) => sum + (this.rasterizer.depthAt(x + t * width, y) < BEHIND / 2 ? 2 : 0), 0)
  }

  /** The corner that the z axis stands on: the leftmost. @param {Float64Array} x */
  post(x) {
    return x.indexOf(Math.min(...x))
  }

  /**
   * The floor, what lies behind a surface, the surfaces, and then the rest. Gives the surfaces' milliseconds.
   * @param {Pen} pen @param {number} detail
   */
  compose(pen, detail) {
    const { style, rasterizer, box } = this
    const marks = this.marks.filter((mark) => mark.visible && mark.columns.x.length)
    const raised = marks.filter((mark) => mark.columns.z)
    const solid = (mark) => mark.kind === "surface" || mark.kind === "area"
    const meshes = raised
      .filter(solid)
      .map((mark) => (mark.kind === "area" ? areaMesh : surfaceMesh)(mark, this.pixelsOf(mark), style))
    const began = performance.now()
    rasterizer.paint(meshes, box, detail, style.rgb.paper)
    const took = performance.now() - began
    const slack = 0.02 * box.height
    // A line along a surface's rim is half off it, so look a little to either side.
    const inFront = (x, y, depth) =>
      depth - slack < rasterizer.depthAt(x, y) ||
      depth - slack < rasterizer.depthAt(x, y - 1.5) ||
      depth - slack < rasterizer.depthAt(x, y + 1.5)
    // A faint surface goes behind the firm ones, and so does its rim.
    const behind = (mark) => mark.kind === "surface" && mark.spec.alpha < FIRM
    pen.lineJoin = "bevel"
    this.drawFloor(pen)
    for (const mark of marks) if (!mark.columns.z) drawMark(this, pen, mark, () => true)
    for (const mark of raised) drawMark(this, pen, mark, (x, y, depth) => behind(mark) || !inFront(x, y, depth))
    pen.globalAlpha = 1
    pen.drawImage(rasterizer.canvas, 0, 0, rasterizer.width / detail, rasterizer.height / detail)
    for (const mark of raised)
      if (!behind(mark)) drawMark(this, pen, mark, mark.kind === "dots" && mark.spec.label ? () => true : inFront)
    pen.globalAlpha = 1
    return took
  }

  /** @param {Pen} pen */
  drawFloor(pen) {
    const { x, y } = this.project(this.corners())
    if (!this.spec.floor) return
    Object.assign(pen, {
      fillStyle: this.style.colours.rule,
      strokeStyle: this.style.colours.rule,
      lineWidth: 1,
      globalAlpha: 0.16,
    })
    outline(pen, x, y, 0, 4)
    pen.closePath()
    pen.fill()
    const post = this.post(x)
    if (this.spec.zTitle) {
      pen.moveTo(x[post], y[post])
      pen.lineTo(x[post + 4], y[post + 4])
    }
    pen.globalAlpha = 1
    pen.stroke()
  }

  /** In SVG the surfaces are a picture, and the rest is lines. @param {"png" | "svg"} type */
  render(type) {
    const layer = new (Bokeh.require("core/util/canvas").CanvasLayer)(type === "svg" ? "svg" : "canvas", false)
    const scale = type === "svg" ? 1 : 2
    layer.resize(scale * this.box.width, scale * this.box.height)
    layer.ctx.scale(scale, scale)
    this.compose(layer.ctx, 2)
    return layer
  }
}
