/** Native, labelled inputs, built from a lesson's params. */

import { parseNumber } from "lsqlab/page/address.js"
import { button, h, nearest, same, setText } from "lsqlab/page/dom.js"

/**
 * @typedef {{element: HTMLElement, show: (value: any, stops?: number[], landmarks?: object) => void}} Control
 * @typedef {(value: any) => void} Setter
 */

const PLAY_MS = 5000

function format(value) {
  const rounded = Number(value.toPrecision(4))
  const size = Math.abs(rounded)
  return size && (size < 1e-4 || size >= 1e6) ? rounded.toExponential().replace("+", "") : String(rounded)
}

/** Advance a slider from where it stands to its end. */
function playButton(label, range) {
  let playing = 0
  const stop = () => {
    cancelAnimationFrame(playing)
    playing = 0
    element.setAttribute("aria-pressed", "false")
    element.textContent = "Play"
  }
  const start = () => {
    const last = Number(range.max)
    const from = range.valueAsNumber === last ? 0 : range.valueAsNumber
    const began = performance.now()
    const advance = () => {
      const index = Math.min(last, from + Math.floor(((performance.now() - began) / PLAY_MS) * last))
      playing = requestAnimationFrame(advance)
      if (index !== range.valueAsNumber) {
        range.value = index
        range.dispatchEvent(new Event("input"))
      }
      if (index === last || !range.checkVisibility()) stop()
    }
    element.setAttribute("aria-pressed", "true")
    element.textContent = "Pause"
    advance()
  }
  const element = button("Play", () => (playing ? stop() : start()), { title: `Animate ${label}`, "aria-pressed": "false" })
  range.addEventListener("pointerdown", stop)
  return element
}

/** @param {string} name @param {any} spec @param {Setter} set @returns {Control} */
function slider(name, spec, set) {
  let stops = []
  let marked = {}
  let current = 0
  let typing = false
  const range = h("input", { type: "range", min: 0, step: 1, "data-control": name, "aria-label": spec.label })
  const box = h("input.box", { type: "text", "data-box": name, "aria-label": `${spec.label}, typed`, autocomplete: "off" })
  const chips = h("div.landmarks")
  const say = (value) => {
    if (!typing && box.value !== format(value)) box.value = format(value)
    range.setAttribute("aria-valuetext", format(value))
    range.style.setProperty("--filled", range.valueAsNumber / Number(range.max))
  }
  range.addEventListener("input", () => {
    say(stops[range.valueAsNumber])
    set(stops[range.valueAsNumber])
  })
  box.addEventListener("input", () => (typing = true))
  box.addEventListener("blur", () => (typing = false))
  box.addEventListener("change", () => {
    typing = false
    // A decimal comma is understood, except where it could separate thousands.
    set(parseNumber(/^[1-9]\d{0,2},\d{3}$/.test(box.value) ? box.value : box.value.replace(",", ".")))
  })
  const title = h("span.name", {}, h("b", {}, spec.label), spec.doc && h("small", {}, spec.doc))
  const head = h("div.head", {}, title, spec.play && playButton(spec.label, range), box)
  return {
    element: h(`div.control.slider.for-${name}`, {}, head, range, chips),
    show(value, newStops, landmarks = {}) {
      if (stops !== newStops) range.max = (stops = newStops).length - 1
      range.value = nearest(stops, (current = value))
      say(value)
      if (!same(Object.keys(marked), Object.keys(landmarks)))
        chips.replaceChildren(...Object.keys(landmarks).map((label) => button(label, () => set(marked[label]))))
      marked = landmarks
      for (const chip of chips.children) chip.setAttribute("aria-pressed", marked[chip.textContent] === current)
    },
  }
}

/** @returns {Control} */
function choice(name, spec, set) {
  const options = spec.options.map(([value, title]) => h("option", { value }, title))
  const select = h("select", { "data-control": name, onchange: () => set(select.value) }, options)
  return { element: h("label.control.choice", {}, h("b", {}, spec.label), select), show: (value) => (select.value = value) }
}

/** @returns {Control} */
function toggle(name, spec, set) {
  const input = h("input", { type: "checkbox", "data-control": name, onchange: () => set(input.checked) })
  return { element: h("label.control.switch", {}, input, spec.label), show: (value) => (input.checked = value) }
}

/** @returns {Control} */
function draw(name, spec, set) {
  let count = 0
  const number = h("small")
  return {
    element: h("div.control.draw", {}, button(spec.label, () => set(++count), { "data-control": name }), number),
    show: (value) => setText(number, `draw ${(count = value)}`),
  }
}

export const BUILDERS = { slider, choice, switch: toggle, draw }
