/** Focusable handles over a flat plot, for mouse, touch and keyboard. A press takes the nearest. */

import { clamp, h, required, same } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { dragActions, newest, pointAt, scrub } from "lsqlab/plot/drag_actions.js"

/** @typedef {import("lsqlab/plot/drag_actions.js").DragAction} DragAction */
/** @typedef {{button: HTMLElement, action: DragAction, pixels: number[], translate?: string, said?: string}} Handle */

export const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
const KEY_PIXELS = 6
const KEY_PAUSE_MS = 600
const APART_PIXELS = 34

export class Handles {
  /** @type {Map<string, Handle>} */
  all = new Map()
  /** The point to focus, once it has a handle. @type {DragAction["point"] | null} */
  toFocus = null
  /** What the last two presses took. @type {(Handle | null)[]} */
  pressed = [null, null]
  /** The point that last had the focus. @type {Handle | undefined} */
  visited

  /** @param {import("lsqlab/plot/plot.js").Plot} plot */
  constructor(plot) {
    this.plot = plot
    const { overlay } = plot
    overlay.addEventListener("pointerdown", (event) => this.press(event))
    overlay.addEventListener("pointermove", (event) => event.buttons || this.hover(this.under(event)))
    overlay.addEventListener("pointerleave", () => this.hover(null))
    overlay.addEventListener("mousedown", (event) => event.target === overlay || event.preventDefault()) // or it would focus the topmost
    overlay.addEventListener("dblclick", (event) => {
      // Two quick taps on neighbours are a double click too, and must remove neither.
      const [first, handle] = this.pressed
      if (first !== handle) return
      if (handle?.action.removable) plot.figure.removePoint(handle.action.point)
      else if (!handle && this.editor) this.add(plot.pointer(event))
    })
  }

  /** The points control in this plot to which points can be added. @returns {string | undefined} */
  get editor() {
    const { marks, figure } = this.plot
    const { shown, lesson } = figure
    const open = ({ handles, layer }) =>
      handles && !lesson.controls[handles].fixed && shown.draggable(handles) && (!layer || shown.holds(layer))
    return shown?.editable ? marks.find(({ spec }) => open(spec))?.spec.handles : undefined
  }

  /** @param {number[]} pixels */
  within([x, y]) {
    return [clamp(x, 0, this.plot.box.width), clamp(y, 0, this.plot.box.height)]
  }

  place() {
    const { plot, all } = this
    const { box, overlay, figure } = plot
    const unused = new Set(all.keys())
    for (const action of dragActions(plot)) {
      if (!unused.delete(action.key)) all.set(action.key, { button: overlay.appendChild(this.build(action)), action, pixels: [] })
      const handle = required(all.get(action.key))
      const { button } = handle
      if (action.kind !== handle.action.kind) button.className = action.kind.replaceAll(".", " ")
      handle.action = action
      handle.pixels = this.within(plot.toPixels(action.at))
      const translate = `${(handle.pixels[0] + box.left).toFixed(1)}px ${(handle.pixels[1] + box.top).toFixed(1)}px`
      // In a crowd only the chosen handle is seen. The others are slow to move, and catch up once the hand rests.
      const unseen = figure.shown.motion === "hand" && button.matches(".many:not(.near, .chosen)")
      if ((translate !== handle.translate && !unseen) || handle.said === undefined) {
        button.style.translate = handle.translate = translate
        button.setAttribute("aria-label", (handle.said = action.describe()))
      }
      const is = (point) =>
        Boolean(point && action.point && point.control === action.point.control && point.index === action.point.index)
      button.classList.toggle("chosen", is(figure.shown.chosen))
      if (is(this.toFocus)) {
        this.toFocus = null
        button.focus({ preventScroll: true })
      }
    }
    for (const key of unused) {
      all.get(key)?.button.remove()
      all.delete(key)
    }
    overlay.classList.toggle("scrub", all.has("knob"))
    this.keepOneTabStop()
  }

  /** The handles of the plot's points, in order. */
  get points() {
    return [...this.all.values()].filter(({ action }) => action.point)
  }

  /** Tab stops at one of a plot's points: the last to have had the focus. Enter goes on to the others. */
  keepOneTabStop() {
    const { points } = this
    const stop = points.find((handle) => handle === this.visited) ?? points[0]
    for (const { button } of points) {
      const index = button === stop.button ? 0 : -1
      if (button.tabIndex !== index) button.tabIndex = index
    }
    this.plot.overlay.classList.toggle("several", points.length > 1)
  }

  /** @param {DragAction} action */
  build({ key, kind, name, size, point, removable }) {
    const knob = key === "knob" // the slider itself serves the keyboard
    return h(
      `button.${kind}`,
      {
        type: "button",
        title: knob
          ? t`Drag sideways.`
          : [
              t`Drag, or use the arrow keys.`,
              point && t`Enter goes to the next point.`,
              removable && t`Double-click or press Delete to remove.`,
            ]
              .filter(Boolean)
              .join(" "),
        tabindex: knob && "-1",
        [knob ? "data-knob" : "data-handle"]: name,
        onfocus: () => this.choose(required(this.all.get(key))),
        onblur: () => (this.keying = null),
        onkeydown: (event) => this.key(event, required(this.all.get(key))),
      },
      h("span", { style: `--dot: ${size}px` }),
    )
  }

  /** @param {Handle} handle */
  choose(handle) {
    const { figure } = this.plot
    const { point } = handle.action
    if (point) this.visited = handle
    this.keepOneTabStop()
    if (point && !same(point, figure.shown.chosen)) figure.actions.choose(point)
  }

  /** The handle nearest to a pointer that is on any handle. @param {MouseEvent} event @returns {Handle | null} */
  under(event) {
    if (event.target === this.plot.overlay || !this.all.size) return null
    const [x, y] = this.plot.pointer(event)
    const distance = ({ pixels }) => Math.hypot(pixels[0] - x, pixels[1] - y)
    return [...this.all.values()].reduce((best, handle) => (distance(handle) < distance(best) ? handle : best))
  }

  /** @param {Handle | null} handle */
  hover(handle) {
    if (handle === this.near) return
    this.near?.button.classList.remove("near")
    this.near = handle
    handle?.button.classList.add("near")
  }

  /** A finger that is not on a handle is left to scroll the page. @param {PointerEvent} event */
  press(event) {
    const { plot } = this
    const handle = this.under(event)
    this.pressed = [this.pressed[1], handle]
    if (event.button || !event.isPrimary || !(handle || (this.all.has("knob") && event.pointerType === "mouse"))) return
    const start = plot.pointer(event)
    const gesture = {}
    this.keying = null
    if (!handle) {
      const follow = (pointer) => scrub(plot, plot.toData(this.within(plot.pointer(pointer))), gesture)
      plot.figure.follow(event, plot.overlay, follow)
      return follow(event)
    }
    const { move } = handle.action.take()
    const grabbed = handle.pixels
    let moved = false
    plot.figure.follow(event, handle.button, (pointer) => {
      const shift = plot.pointer(pointer).map((value, k) => value - start[k])
      if ((moved ||= Math.hypot(...shift) >= 2))
        move(plot.toData(this.within(grabbed.map((value, k) => value + shift[k]))), gesture)
    })
    if (handle.action.key !== "knob") handle.button.focus({ preventScroll: true, ...{ focusVisible: false } })
    this.choose(handle)
  }

  /**
   * Presses add up until they take effect, since a table may hold only some values.
   * @param {KeyboardEvent} event @param {Handle} handle
   */
  key(event, handle) {
    const { plot, points } = this
    const { action } = handle
    if (event.key === "Enter" && action.point) {
      event.preventDefault()
      return points.at((points.indexOf(handle) + (event.shiftKey ? -1 : 1)) % points.length)?.button.focus()
    }
    const removing = action.removable && (event.key === "Delete" || event.key === "Backspace")
    if ((!removing && !(event.key in KEYS)) || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    event.stopPropagation()
    if (removing) return plot.figure.removePoint(action.point)
    const last = this.keying
    const goesOn = last && (event.timeStamp - last.time < KEY_PAUSE_MS || same(last.at, action.at))
    const drag = goesOn ? last : { ...action.take(), at: action.at, time: 0 }
    const step = KEY_PIXELS * (event.shiftKey ? 5 : 1)
    drag.from = plot.toData(this.within(plot.toPixels(drag.from).map((value, k) => value + KEYS[event.key][k] * step)))
    drag.time = event.timeStamp
    this.keying = drag
    drag.move(drag.from, drag)
  }

  /** A place that is clear of every point, or as clear as any. @param {number[][]} points */
  vacancy(points) {
    const { plot } = this
    const taken = [
      ...points.filter((point) => point.length).map((point) => plot.toPixels(point)),
      ...[...this.all.values()].map(({ pixels }) => pixels),
    ]
    const clearance = (place) => Math.min(APART_PIXELS, ...taken.map(([x, y]) => Math.hypot(place[0] - x, place[1] - y)))
    // Steps of these two irrational sizes spread evenly over a square.
    const places = Array.from({ length: 300 }, (_, k) => [
      (0.1 + 0.8 * ((0.35 + 0.75488 * k) % 1)) * plot.box.width,
      (0.1 + 0.8 * ((0.25 + 0.56984 * k) % 1)) * plot.box.height,
    ])
    return places.reduce((best, place) => (clearance(place) > clearance(best) ? place : best))
  }

  /** @param {number[]} [pixels] */
  add(pixels) {
    const { plot, editor: control } = this
    if (!control) return
    const { actions, lesson, shown } = plot.figure
    const [points, { most }] = [newest(shown, control), lesson.controls[control]]
    const index = points.length < most ? points.length : points.findIndex((point) => !point.length)
    if (index < 0) return actions.notify(t`There is room for ${most} points.`)
    this.toFocus = { control, index }
    actions.set(control, points.toSpliced(index, 1, pointAt(plot, plot.toData(this.within(pixels ?? this.vacancy(points))))), {})
  }

  /** Before a point goes, pass on the focus if its handle has it. @param {import("lsqlab/plot/figure.js").Chosen} point */
  release(point) {
    const kin = [...this.all.values()].filter(({ action }) => action.point?.control === point.control)
    const leaving = kin.find(({ action }) => action.point?.index === point.index)
    if (leaving?.button.matches(":focus")) kin.findLast((handle) => handle !== leaving)?.button.focus({ preventScroll: true })
  }
}
