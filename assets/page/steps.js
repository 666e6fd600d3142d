/** The bar that walks through a lesson's steps, or a lecture's. Step 0 is the opening sentence. */

import { button, h, prose } from "lsqlab/page/dom.js"

const MOST_DOTS = 6

export class StepBar {
  /** @param {(number: number) => void} choose @param {(move: number) => void} advance */
  constructor(choose, advance) {
    this.choose = choose
    this.number = 0
    this.back = button("‹", () => advance(-1), { "aria-label": "Previous step" })
    this.next = button("›", () => advance(1), { "aria-label": "Next step", class: "primary" })
    this.dots = h("span.dots")
    this.caption = h("p.caption", { "aria-live": "polite" })
    const buttons = h("div.stepper", { role: "group", "aria-label": "Steps" }, this.back, this.dots, this.next)
    this.element = h("div.steps", {}, buttons, this.caption)
  }

  /**
   * @param {{caption: string}[]} steps @param {number} number @param {string} lead
   * @param {boolean} more whether anything follows the last step @param {number} resume a lecture's step to return to
   */
  show(steps, number, lead, more, resume) {
    if (steps === this.steps && number === this.number && lead === this.lead && more === this.more) return
    if (steps !== this.steps) {
      const dot = (_, i) => button(`${i + 1}`, () => this.choose(i + 1), { "aria-label": `Step ${i + 1}` })
      this.dots.replaceChildren(...(steps.length <= MOST_DOTS ? steps.map(dot) : []))
    }
    Object.assign(this, { steps, number, lead, more })
    if (steps.length > MOST_DOTS) this.dots.textContent = `${number || "–"} / ${steps.length}`
    for (const [i, dot] of [...this.dots.children].entries()) dot.setAttribute("aria-pressed", i + 1 === number)
    this.back.disabled = !number && !resume
    this.next.disabled = number === steps.length && !more
    this.caption.replaceChildren(...prose(number ? steps[number - 1].caption : lead))
  }
}
