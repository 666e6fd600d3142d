/** Readouts, and equations with live numbers. */

import { arrange, h, setText, typographic } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { build } from "lsqlab/page/words.js"

const SMALLEST_PX = 12.5
const TALL = "mtable, mfrac, munder, munderover"

/**
 * A number, and the zeros at its end that say nothing: 0.3 and 000. They are shown only while it moves.
 * 0.0000 keeps them, since a number that is only small must not look like an exact zero.
 * @param {string} text @returns {string[]}
 */
export const splitZeros = (text) => text.match(/^(?=.*[1-9])(-?\d+(?:\.\d*[1-9])?)((?<=\..*)0+|\.0+)$/)?.slice(1) ?? [text, ""]

export class Readouts {
  /** @param {{name: string, label: string, role: string, when: string, more: boolean, optional: boolean, rounds: string[]}[]} specs */
  constructor(specs) {
    this.rows = specs.map((spec) => {
      const parts = [h("span"), h("span.spare")]
      const value = h("dd", { "data-readout": spec.name, class: spec.role }, parts)
      const role = spec.role === "data" ? {} : { "data-role": spec.role, tabindex: 0 }
      return { ...spec, parts, element: h("div", role, h("dt", {}, spec.label), value) }
    })
    this.element = h("dl.readouts")
    /** Those that wait under More. */
    this.further = h("dl.readouts.further")
  }

  /**
   * @param {string[] | null} only the ones that a step asks for
   * @param {boolean} exact whether to leave out the rounded ones, which could be too coarse for a question, or give it away
   * @returns {boolean} whether any waits under More
   */
  show(readouts, holds, only, exact) {
    const offered = ({ name, when, optional, rounds }) =>
      holds(when) && (!optional || name in readouts) && (!rounds.length || (only ? only.includes(name) : !exact))
    const rounded = this.rows.filter(offered).flatMap((row) => row.rounds)
    const first = ({ name, more }) => (only ? only.includes(name) : !more && !rounded.includes(name))
    arrange(
      this.element,
      this.rows.filter(first).map((row) => row.element),
    )
    arrange(
      this.further,
      this.rows.filter((row) => !first(row)).map((row) => row.element),
    )
    for (const row of this.rows) {
      row.element.toggleAttribute("hidden", !offered(row))
      splitZeros(readouts[row.name] ?? "—").forEach((text, k) => setText(row.parts[k], text))
    }
    return this.rows.some((row) => !first(row) && !row.element.hidden)
  }
}

export class Equations {
  /** @param {{math: any[], when: string, more: boolean}[]} specs */
  constructor(specs) {
    this.items = specs.map(({ math, when, more }) => {
      const [element] = /** @type {HTMLElement[]} */ (build([math]))
      element.classList.toggle("more-math", more)
      const slots = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-live]")])
      return { when, element, tall: Boolean(element.querySelector(TALL)), slots: slots.map((slot) => ({ slot, width: 0 })) }
    })
    this.row = h(
      "div.row",
      {},
      this.items.map((item) => item.element),
    )
    this.element = h("div.equations", { role: "group", "aria-label": t`Equations` }, this.row)
    const observer = new ResizeObserver(() => this.shrinkToFit())
    for (const element of [this.element, this.row]) observer.observe(element)
  }

  /** A slot only ever widens, so the symbols round it hold still during a sweep. */
  show(readouts, holds) {
    for (const { when, element, slots } of this.items) {
      if (element.toggleAttribute("hidden", !holds(when))) continue
      for (const entry of slots) {
        const text = typographic(readouts[entry.slot.dataset.live ?? ""] ?? "—")
        setText(entry.slot, text)
        const width = text.length - 0.5 * text.includes(".") + 0.4 * text.includes("−")
        if (width > entry.width) entry.slot.style.minWidth = `${(entry.width = width)}ch`
      }
    }
    this.element.toggleAttribute(
      "hidden",
      this.items.every((item) => item.element.hidden),
    )
    this.element.classList.toggle("one-line", !this.items.some((item) => item.tall && !item.element.hidden))
  }

  forgetWidths() {
    for (const { slots } of this.items) for (const entry of slots) entry.width = 0
  }

  /** As far as it stays legible. Beyond that it takes more height, and scrolls sideways. */
  shrinkToFit() {
    const { element, row } = this
    if (!row.offsetWidth) return
    const before = element.style.minHeight
    element.style.minHeight = ""
    const room = Math.min(element.clientWidth / row.offsetWidth, element.clientHeight / row.offsetHeight, 1)
    const scale = Math.max(room, Math.min(SMALLEST_PX / parseFloat(getComputedStyle(row).fontSize), 1))
    row.style.scale = scale < 1 ? String(scale) : ""
    const needed = scale > room ? `${Math.ceil(scale * row.offsetHeight)}px` : ""
    element.style.minHeight = before
    requestAnimationFrame(() => (element.style.minHeight = needed)) // an observer must not resize things
    row.style.translate = `${Math.max((element.clientWidth - scale * row.offsetWidth) / 2, 0)}px`
    const scrolls = scale * row.offsetWidth > element.clientWidth + 1
    element.style.overflowX = scrolls ? "auto" : ""
    if (scrolls) element.tabIndex = 0
    else element.removeAttribute("tabindex")
  }
}
