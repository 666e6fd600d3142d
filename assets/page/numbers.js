/** Readouts, and equations with live numbers. */

import { h, math, setText, typographic } from "lsqlab/page/dom.js"

export class Readouts {
  /** @param {{name: string, label: string, role?: string, when?: string}[]} specs */
  constructor(specs) {
    this.rows = specs.map(({ name, label, role = "data", when }) => {
      const value = h("dd", { "data-readout": name })
      return { name, when, value, element: h(`div.${role}`, {}, h("dt", {}, label), value) }
    })
    this.element = h("dl.readouts", {}, this.rows.map((row) => row.element))
  }

  show(readouts, holds) {
    for (const { name, when, value, element } of this.rows) {
      element.toggleAttribute("hidden", !holds(when))
      setText(value, readouts[name] ?? "—")
    }
  }
}

export class Equations {
  /** @param {{math: string, when?: string}[]} specs */
  constructor(specs) {
    this.items = specs.map(({ math: markup, when }) => {
      const element = math(markup)
      return { when, element, slots: [...element.querySelectorAll("[data-live]")].map((slot) => ({ slot, width: 0 })) }
    })
    this.row = h("div.row", {}, this.items.map((item) => item.element))
    this.element = h("div.equations", {}, this.row)
    const observer = new ResizeObserver(() => this.shrinkToFit())
    for (const element of [this.element, this.row]) observer.observe(element)
  }

  /** A slot only ever widens, so the symbols round it hold still during a sweep. */
  show(readouts, holds) {
    for (const { when, element, slots } of this.items) {
      if (element.toggleAttribute("hidden", !holds(when))) continue
      for (const entry of slots) {
        const text = typographic(readouts[entry.slot.dataset.live] ?? "—")
        setText(entry.slot, text)
        const width = text.length - 0.5 * text.includes(".") + 0.4 * text.includes("−")
        if (width > entry.width) entry.slot.style.minWidth = `${(entry.width = width)}ch`
      }
    }
  }

  forgetWidths() {
    for (const { slots } of this.items) for (const entry of slots) entry.width = 0
  }

  shrinkToFit() {
    const { element, row } = this
    const room = Math.min(element.clientWidth / row.offsetWidth, element.clientHeight / row.offsetHeight)
    row.style.scale = room < 1 ? room : ""
  }
}
