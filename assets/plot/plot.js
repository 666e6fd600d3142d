/** One Bokeh plot, with its labels and handles laid over it. */

import { clamp, fill, h, same, setText } from "lsqlab/page/dom.js"
import { Handles } from "lsqlab/plot/handles.js"
import { Labels } from "lsqlab/plot/labels.js"
import { borders, fadeCrowd, readStyle, set, styleAxes, styleMark, tickCounts } from "lsqlab/plot/style.js"
import { tuneDocument, tuneView } from "lsqlab/plot/tuning.js"

const EMPTY = new Float64Array()

/** @param {string | Float64Array | undefined} column base64 from Python, or numbers from a table */
function decode(column = EMPTY) {
  if (typeof column !== "string") return column
  const text = atob(column)
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  return new Float64Array(bytes.buffer)
}

const equal = (a, b) => a === b || (typeof a === "object" && a.length === b?.length && a.every((v, i) => Object.is(v, b[i])))
const corners = (column) => Array.from({ length: column.length / 4 }, (_, i) => column.slice(4 * i, 4 * i + 4))

export class Plot {
  /** @param {string} name @param {any} spec from viz/lessons/kit/plot.py @param {any} screen */
  constructor(name, spec, screen) {
    Object.assign(this, { name, spec, screen, pinned: null })
    this.marks = spec.marks.map((mark) => ({ ...mark, sent: null, x: EMPTY, y: EMPTY }))
    this.pinnable = this.marks.some((mark) => mark.ghost)
    this.title = h("figcaption")
    this.canvas = h("div.canvas", { role: "img", "aria-label": spec.about })
    this.overlay = h("div.overlay")
    this.element = h("figure", { "data-plot": name, style: `--area: ${name}` }, this.title, h("div.frame", {}, this.canvas, this.overlay))
    this.labels = new Labels(this)
    this.handles = this.marks.filter((mark) => mark.handles).map((mark) => new Handles(this, mark))
    if (spec.scrub) this.listenForScrub()
    new ResizeObserver(() => this.resized()).observe(this.canvas)
  }

  paint(pane, frame) {
    const first = !this.model
    if (first) this.load()
    this.frame = frame
    const { theme } = this.screen.app.root.dataset
    if (pane !== this.pane || theme !== this.theme) {
      Object.assign(this, { pane, theme })
      this.restyle()
    }
    for (const mark of this.marks) this.update(mark, mark.fixed ?? (mark.ghost ? this.pinned : frame)?.marks[mark.name])
    setText(this.title, fill(this.spec.title, frame.readouts))
    if (first) this.built = this.embed()
    this.decorate()
  }

  load() {
    this.document = Bokeh.require("document").Document.from_json(this.spec.document)
    tuneDocument(this.document)
    ;[this.model] = this.document.roots()
    for (const mark of this.marks) mark.renderer = mark.id && this.document.get_model_by_id(mark.id)
  }

  async embed() {
    const views = await Bokeh.embed.add_document_standalone(this.document, this.canvas)
    this.view = views.get(this.model)
    tuneView(this.view)
    this.view.repainted.connect(() => this.fit() && this.decorate())
    await this.view.ready
    this.fit()
    this.decorate()
  }

  update(mark, columns = {}) {
    mark.visible = this.screen.holds(mark.layer)
    const { renderer } = mark
    if (renderer && renderer.visible !== mark.visible) set(renderer, { visible: mark.visible })
    const names = renderer ? Object.keys(renderer.data_source.data) : ["x", "y"]
    if (!mark.visible || (mark.sent && names.every((name) => equal(columns[name], mark.sent[name])))) return
    mark.sent = columns
    const data = Object.fromEntries(names.map((name) => [name, decode(columns[name])]))
    Object.assign(mark, { x: data.x, y: data.y })
    if (mark.kind === "dots" && mark.role === "data") fadeCrowd(mark)
    if (mark.kind === "tiles") Object.assign(data, { x: corners(data.x), y: corners(data.y) })
    renderer?.data_source.setv({ data }, { sync: false, check_eq: false })
  }

  restyle() {
    this.style = readStyle(this.element)
    if (!this.style.size) return (this.theme = null) // not in the document yet
    this.counts = tickCounts(this.canvas, this.style.size)
    styleAxes(this.model, this.style, this.pane, this.counts)
    for (const mark of this.marks) if (mark.renderer) styleMark(mark, this.style)
    this.fit()
  }

  resized() {
    if (!this.model || !this.canvas.clientWidth) return
    const size = parseFloat(getComputedStyle(this.element).fontSize)
    if (size !== this.style.size || !same(this.counts, tickCounts(this.canvas, size))) this.restyle()
    this.fit()
    this.decorate()
  }

  /** Set the ranges for the frame's size, widening one where the scale must be true. Says if anything moved. */
  fit() {
    const room = borders(this.model, this.style, this.pane)
    const { left, top, width, height } = this.view?.frame.bbox ?? {
      ...room,
      width: this.canvas.clientWidth - room.left - room.right,
      height: this.canvas.clientHeight - room.top - room.bottom,
    }
    const { x, y, aspect } = this.pane
    const stretch = aspect && width > 0 && height > 0 ? ((y.high - y.low) * width) / (aspect * (x.high - x.low) * height) : 1
    const widen = ({ low, high }, factor) => {
      const extra = (Math.max(factor - 1, 0) * (high - low)) / 2
      return { start: low - extra, end: high + extra }
    }
    const box = { left, top, width, height, x: widen(x, stretch), y: widen(y, 1 / stretch) }
    if (same(box, this.box)) return false
    this.box = box
    set(this.model.x_range, box.x)
    set(this.model.y_range, box.y)
    return true
  }

  decorate() {
    if (!this.view || !(this.box?.width > 0)) return
    this.labels.place()
    for (const handles of this.handles) handles.place()
  }

  /** Data coordinates to pixels from the frame's top left corner. */
  toPixels(x, y) {
    const { box } = this
    return [((x - box.x.start) / (box.x.end - box.x.start)) * box.width, ((box.y.end - y) / (box.y.end - box.y.start)) * box.height]
  }

  fromPixels(px, py) {
    const { x, y, width, height } = this.box
    return [x.start + clamp(px / width, 0, 1) * (x.end - x.start), y.end - clamp(py / height, 0, 1) * (y.end - y.start)]
  }

  /** Where a pointer is in the frame, even if a slide has scaled the page. */
  pointer({ clientX, clientY }) {
    const { left, top, width } = this.overlay.getBoundingClientRect()
    const scale = width / this.overlay.offsetWidth
    return [(clientX - left) / scale - this.box.left, (clientY - top) / scale - this.box.top]
  }

  /** On a log axis the slider takes the value under the pointer; otherwise the plot is the slider's track. */
  listenForScrub() {
    const move = (event) => {
      const [px, py] = this.pointer(event)
      const place = this.pane.x.log ? { value: 10 ** this.fromPixels(px, py)[0] } : { fraction: clamp(px / this.box.width, 0, 1) }
      this.screen.scrub(this.spec.scrub, place)
    }
    this.overlay.classList.add("scrub")
    this.overlay.addEventListener("pointerdown", (event) => event.target === this.overlay && this.overlay.setPointerCapture(event.pointerId))
    for (const type of ["pointermove", "pointerup"])
      this.overlay.addEventListener(type, (event) => this.overlay.hasPointerCapture(event.pointerId) && move(event))
  }
}
