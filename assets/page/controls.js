/** Native, labelled inputs, built from a lesson's params. */

import { button, h, nearest, setText } from "lsqlab/page/dom.js"
import { readNumber } from "lsqlab/page/read_number.js"
import { Landmarks } from "lsqlab/page/landmarks.js"
import { t } from "lsqlab/page/say.js"

/**
 * @typedef {{stops?: number[], landmarks?: Record<string, number>, draft?: {text: string, sentence: string}}} Context
 * @typedef {{element: HTMLElement, show: (value: any, context: Context) => void}} Control
 * @typedef {(value: any, gesture?: any) => void} Setter
 */

const PLAY_MS = 5000
const SWIPE_PIXELS = 6

/** @param {number} value */
export function format(value) {
  const rounded = Number(value.toPrecision(4))
  const size = Math.abs(rounded)
  return size && (size < 1e-4 || size >= 1e6) ? rounded.toExponential().replace("+", "") : String(rounded)
}

/** The width of its text, in digits. A point takes half. @param {number} value */
const digitsWide = (value) => format(value).length - (format(value).includes(".") ? 0.5 : 0)

/** Advances a slider from where it stands to its end, until anything else changes the state. */
class Player {
  /** @param {string} label @param {HTMLInputElement} range @param {(gesture: any) => void} moved */
  constructor(label, range, moved) {
    this.range = range
    this.moved = moved
    this.frame = 0
    this.gesture = undefined
    this.element = button(t`Play`, () => (this.gesture ? this.stop() : this.start()), {
      title: t`Animate ${label}`,
      class: "play",
    })
    range.addEventListener("pointerdown", () => this.stop())
  }

  start() {
    const { range } = this
    const last = Number(range.max)
    const from = range.valueAsNumber === last ? 0 : range.valueAsNumber
    const began = performance.now()
    const advance = () => {
      const index = Math.min(last, from + Math.ceil(((performance.now() - began + 1) / PLAY_MS) * last))
      this.frame = requestAnimationFrame(advance)
      if (index !== range.valueAsNumber) {
        range.valueAsNumber = index
        this.moved(this.gesture)
      }
      if (index === last || !range.offsetParent) this.stop()
    }
    this.gesture = { stop: () => this.stop() }
    setText(this.element, t`Pause`)
    advance()
  }

  stop() {
    cancelAnimationFrame(this.frame)
    this.gesture = undefined
    setText(this.element, t`Play`)
  }
}

/** A box whose text is left alone from the first key until it is committed. @returns {(text: string) => void} writes to it */
function typedIn(box, commit) {
  let text = ""
  const write = (shown) => {
    text = shown
    if (!("typing" in box.dataset) && box.value !== text) box.value = text
  }
  const done = () => {
    if (!("typing" in box.dataset)) return
    delete box.dataset.typing
    commit(box.value)
  }
  box.addEventListener("input", () => (box.dataset.typing = ""))
  for (const type of ["change", "blur"]) box.addEventListener(type, done)
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (box.matches("input") || event.ctrlKey || event.metaKey)) done()
    if (event.key === "Escape" && delete box.dataset.typing) write(text)
  })
  return write
}

/**
 * A browser moves the thumb as soon as a finger lands on the track, even if the finger then scrolls the page.
 * So the move waits until the finger goes sideways, or lifts without having scrolled.
 * @param {HTMLInputElement} range @param {() => void} moved
 */
function onSlide(range, moved) {
  /** @type {{x: number, y: number, from: string, to?: string} | undefined} */
  let finger
  const release = () => {
    const to = finger?.to
    finger = undefined
    if (to === undefined) return
    range.value = to
    moved()
  }
  range.addEventListener("pointerdown", ({ pointerType, clientX: x, clientY: y }) => {
    finger = pointerType === "mouse" ? undefined : { x, y, from: range.value }
  })
  range.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (finger && Math.abs(clientX - finger.x) > Math.max(SWIPE_PIXELS, Math.abs(clientY - finger.y))) release()
  })
  range.addEventListener("pointerup", release)
  for (const type of ["touchend", "touchcancel"]) range.addEventListener(type, () => (finger = undefined))
  range.addEventListener("input", () => {
    if (!finger) return moved()
    finger.to = range.value
    range.value = finger.from
  })
}

/** @param {string} name @param {any} spec @param {Setter} set @returns {Control} */
function slider(name, spec, set) {
  let stops = []
  let gesture = {}
  let said
  let longestStop = 0
  const range = h("input", { type: "range", min: 0, step: 1, "data-control": name, "aria-label": spec.label })
  const box = h("input.box", { type: "text", "data-box": name, "aria-label": t`${spec.label}, typed`, autocomplete: "off" })
  const write = typedIn(box, (text) => set(readNumber(text) ?? text))
  const landmarks = new Landmarks(set)
  const say = (value) => {
    write(format(value))
    const filled = range.valueAsNumber / Number(range.max)
    if (said === `${value} ${filled}`) return
    said = `${value} ${filled}`
    range.setAttribute("aria-valuetext", format(value))
    box.style.setProperty("--digits", Math.max(longestStop, digitsWide(value)))
    range.style.setProperty("--filled", filled)
  }
  const moved = (by) => {
    say(stops[range.valueAsNumber])
    set(stops[range.valueAsNumber], by)
  }
  onSlide(range, () => moved(gesture))
  for (const type of ["pointerdown", "change"]) range.addEventListener(type, () => (gesture = {}))
  const player = spec.play && new Player(spec.label, range, moved)
  const { role } = spec
  const title = h("span.name", {}, h("b", { class: role, "data-role": role }, spec.label), spec.doc && h("small", {}, spec.doc))
  const head = h("div.head", {}, title, player && player.element, box)
  return {
    element: h(`div.control.slider.for-${role || name}`, {}, head, range, landmarks.element),
    show(value, context) {
      if (context.stops && stops !== context.stops) {
        range.max = (stops = context.stops).length - 1
        longestStop = Math.max(...stops.map(digitsWide)) // so that the box holds still under a drag
      }
      if (range.valueAsNumber !== nearest(stops, value)) range.value = nearest(stops, value)
      say(value)
      landmarks.show(context.landmarks ?? {}, stops, value)
    },
  }
}

/** @param {string} name @param {any} spec @param {Setter} set @returns {Control} */
function choice(name, spec, set) {
  const options = spec.options.map(([value, title]) => h("option", { value }, title))
  const select = h("select", { "data-control": name, onchange: () => set(select.value) }, options)
  return {
    element: h("label.control.choice", {}, h("span.name", {}, spec.label), select),
    show: (value) => (select.value = value),
  }
}

/** @param {string} name @param {any} spec @param {Setter} set @returns {Control} */
function toggle(name, spec, set) {
  const input = h("input", { type: "checkbox", "data-control": name, onchange: () => set(input.checked) })
  return { element: h("label.control.switch", {}, input, spec.label), show: (value) => (input.checked = value) }
}

/** @param {string} name @param {any} spec @param {Setter} set @returns {Control} */
function draw(name, spec, set) {
  let count = 0
  const number = h("small")
  return {
    element: h(
      "div.control.draw",
      {},
      button(spec.label, () => set(++count), { "data-control": name }),
      number,
    ),
    show: (value) => setText(number, t`draw ${(count = value)}`),
  }
}

/** A matrix or a vector, a row a line. The host reads the text. @param {string} name @param {any} spec @param {Setter} set @returns {Control} */
function entries(name, spec, set) {
  const area = h("textarea", { "data-control": name, "data-box": name, spellcheck: "false", wrap: "off" })
  const write = typedIn(area, set)
  const apply = h("button.apply", { type: "button" }, t`Use`) // pressing it takes the focus from the box, which commits it
  const refusal = h("p.refusal", { role: "alert" })
  return {
    element: h(`div.control.entries.${spec.kind}`, {}, h("label", {}, h("b", {}, spec.label), area), apply, refusal),
    show(rows, { draft }) {
      const text = draft?.text ?? rows.map((row) => [row].flat().join("  ")).join("\n")
      area.rows = Math.max(2, Math.min(text.split("\n").length, 6))
      area.setAttribute("aria-invalid", String(Boolean(draft)))
      setText(refusal, draft?.sentence ?? "")
      write(text)
    },
  }
}

export const BUILDERS = { slider, choice, switch: toggle, draw, matrix: entries, vector: entries }
