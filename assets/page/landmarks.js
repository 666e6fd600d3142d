/** The values worth a click, as named ticks under a slider. */

import { button, h, same } from "lsqlab/page/dom.js"

const LETTER_EM = 0.56
const PADDING_EM = 0.7

/** How far along a slider a value lies, from 0 to 1. @param {number[]} stops */
function along(stops, value) {
  const above = stops.findIndex((stop) => stop >= value)
  if (above <= 0) return Number(above < 0)
  return (above - (stops[above] - value) / (stops[above] - stops[above - 1])) / (stops.length - 1)
}

export class Landmarks {
  /** @param {(value: number) => void} set */
  constructor(set) {
    this.set = set
    this.element = h("div.landmarks")
    this.marked = {}
    this.stops = []
    this.items = []
    this.ems = 20
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) this.ems = contentRect.width / parseFloat(getComputedStyle(this.element).fontSize)
      this.place()
    }).observe(this.element)
  }

  /** @param {Record<string, number>} marked @param {number[]} stops @param {number} value */
  show(marked, stops, value) {
    if (!same(Object.keys(marked), Object.keys(this.marked))) {
      this.items = Object.keys(marked).map((label) => ({
        label,
        tick: h("i"),
        name: button(label, () => this.set(this.marked[label])),
      }))
      this.element.replaceChildren(...this.items.flatMap(({ tick, name }) => [tick, name]))
      // The room stays once it has been needed, so that nothing moves under the hand.
      this.element.classList.add("used")
    }
    const moved = stops !== this.stops || !same(marked, this.marked)
    this.marked = marked
    this.stops = stops
    if (moved) this.place()
    for (const { label, name } of this.items)
      if (name.ariaPressed !== String(marked[label] === value)) name.setAttribute("aria-pressed", String(marked[label] === value))
  }

  /** Each name goes under its tick, or as near as its neighbours allow. */
  place() {
    const width = (label) => Math.max(label.length * LETTER_EM + PADDING_EM, 1.9) / this.ems
    const row = this.items.map((item) => ({
      ...item,
      at: along(this.stops, this.marked[item.label]),
      width: width(item.label),
      left: 0,
    }))
    row.sort((a, b) => a.at - b.at)
    const thumb = 0.7 / this.ems
    let edge = 0
    for (const each of row) {
      each.at = thumb + each.at * (1 - 2 * thumb)
      edge = (each.left = Math.max(edge, each.at - each.width / 2)) + each.width
    }
    edge = 1
    for (const each of row.reverse()) {
      edge = Math.min(each.left, edge - each.width)
      each.tick.style.left = `${100 * each.at}%`
      Object.assign(each.name.style, { left: `${100 * edge}%`, width: `${100 * each.width}%` })
    }
  }
}
