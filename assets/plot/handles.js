/** Focusable handles over a mark's points, which edit a points control by mouse, touch and keyboard. */

import { h } from "lsqlab/page/dom.js"

const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
const KEY_PIXELS = 6

export class Handles {
  /** @param {import("lsqlab/plot/plot.js").Plot} plot @param {any} mark whose points line up with the control's */
  constructor(plot, mark) {
    Object.assign(this, { plot, mark, screen: plot.screen, name: mark.handles, buttons: [], chosen: null })
    this.control = plot.screen.lesson.controls[this.name]
    plot.overlay.addEventListener("dblclick", (event) => {
      if (event.target === plot.overlay && this.editable) this.add(plot.pointer(event))
    })
  }

  get points() {
    return this.screen.wanted.values?.[this.name] ?? this.screen.shown.values[this.name]
  }

  /** A large data set has no points in its control, and so no handles. */
  get active() {
    return this.screen.host.complete && this.mark.visible && this.screen.scene.usual[this.name].length > 0
  }

  get editable() {
    return this.active && !this.control.fixed
  }

  place() {
    const { mark, plot, buttons } = this
    const count = this.active ? this.screen.shown.values[this.name].length : 0
    while (buttons.length < count) buttons.push(plot.overlay.appendChild(this.build(buttons.length)))
    for (const [i, button] of buttons.entries()) {
      if (button.toggleAttribute("hidden", i >= count || !Number.isFinite(mark.x[i]))) continue
      const [px, py] = plot.toPixels(...plot.fromPixels(...plot.toPixels(mark.x[i], mark.y[i])))
      const translate = `${(px + plot.box.left).toFixed(1)}px ${(py + plot.box.top).toFixed(1)}px`
      if (button.placed === translate) continue
      button.style.translate = button.placed = translate
      const [x, y] = this.rounded([mark.x[i], mark.y[i]])
      button.setAttribute("aria-label", `${this.control.label} ${i + 1} at ${x}, ${y}`)
    }
    if (this.toFocus < count) {
      buttons[this.toFocus].focus({ preventScroll: true })
      this.toFocus = undefined
    }
  }

  build(i) {
    const { plot } = this
    let grab
    const title = `Drag, or use the arrow keys.${this.control.fixed ? "" : " Double-click or press Delete to remove."}`
    const button = h(`button.handle.${this.mark.role}`, {
      type: "button",
      title,
      "data-handle": this.name,
      onfocus: () => (this.chosen = i),
      ondblclick: () => this.remove(i),
      onpointerdown: (event) => {
        const [[px, py], [hx, hy]] = [plot.pointer(event), plot.toPixels(this.mark.x[i], this.mark.y[i])]
        grab = { dx: hx - px, dy: hy - py, offset: this.offset(i) }
        if (Math.hypot(grab.dx, grab.dy) > 40) grab.dx = grab.dy = 0 // the point itself is off the plot
        button.setPointerCapture(event.pointerId)
        this.chosen = i
      },
      onpointermove: (event) => {
        if (!button.hasPointerCapture(event.pointerId)) return
        const [px, py] = plot.pointer(event)
        this.move(i, [px + grab.dx, py + grab.dy], grab.offset)
      },
      onkeydown: (event) => {
        if (event.key === "Delete" || event.key === "Backspace") return this.remove(i)
        if (!(event.key in KEYS) || !this.points[i]?.length) return
        event.preventDefault()
        const offset = this.offset(i)
        const from = plot.toPixels(...this.points[i].map((value, k) => value - offset[k]))
        this.move(i, from.map((value, k) => value + KEYS[event.key][k] * KEY_PIXELS * (event.shiftKey ? 5 : 1)), offset)
      },
    })
    return button
  }

  /** Noise moves a point from its stored place, and a drag has to allow for that. */
  offset(i) {
    const [x, y] = this.screen.shown.values[this.name][i]
    return [x - this.mark.x[i], y - this.mark.y[i]]
  }

  /** Finer than a pixel, and short enough for an address. */
  rounded(point) {
    return point.map((value, k) => {
      const { start, end } = k ? this.plot.box.y : this.plot.box.x
      const step = 10 ** Math.floor(Math.log10((end - start) / 700))
      return Number((Math.round(value / step) * step).toPrecision(15))
    })
  }

  move(i, pixels, offset) {
    const place = this.rounded(this.plot.fromPixels(...pixels).map((value, k) => value + offset[k]))
    if (i < this.points.length) this.screen.set(this.name, this.points.with(i, place))
  }

  add(pixels) {
    const { points, plot, control } = this
    const gap = points.findIndex((point) => !point.length)
    if (points.length >= control.most && gap < 0) return this.screen.app.notify(`There is room for ${control.most} points.`)
    const fan = 0.3 + 0.1 * (points.length % 5)
    const place = this.rounded(plot.fromPixels(...(pixels ?? [plot.box.width * fan, plot.box.height * 0.3])))
    this.toFocus = points.length < control.most ? points.length : gap
    this.screen.set(this.name, points.toSpliced(this.toFocus, 1, place))
  }

  /** Remove a point: by default the one last touched. It leaves a gap, so the others keep their noise. */
  remove(i = this.chosen) {
    const { points } = this
    if (!points[i]?.length) i = points.findLastIndex((point) => point.length)
    if (!this.editable || i < 0) return
    const left = points.with(i, [])
    if (this.buttons[i]?.matches(":focus")) this.buttons[left.findLastIndex((point) => point.length)]?.focus()
    this.screen.set(this.name, left)
  }
}
