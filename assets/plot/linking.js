/** Linked pointing: a term, a word, a readout and a mark light the others of their concept. */

import { ROLES } from "lsqlab/page/dom.js"
import { closest, encloses } from "lsqlab/plot/geometry.js"

/**
 * @typedef {object} Lit
 * @property {string} role
 * @property {boolean} [afar] pointed at from outside the figure, so that the other marks should fade
 * @property {string} [link] the marks whose `item` is lit, in place of all marks of the role
 * @property {number} [item]
 */

const POINTED = "lsqlab-pointed"
export const LIT = "lsqlab-lit"
const REACH = 7
const SVG = "http://www.w3.org/2000/svg"
const GLOWING = ["line", "arrows", "dots", "area"]

/** Pointing at or focusing any mark or `[data-role]` under `root` lights the rest. @param {HTMLElement} root */
export function link(root) {
  /** @param {string | undefined} role @param {boolean} afar */
  const light = (role, afar) => {
    if (role === root.dataset.lit) return
    if (role) root.dataset.lit = role
    else delete root.dataset.lit
    for (const figure of root.querySelectorAll(".figure"))
      figure.dispatchEvent(new CustomEvent(LIT, { detail: role ? { role, afar } : null }))
  }
  const roleOf = ({ target }) => {
    const role = target.closest("[data-role]")?.getAttribute("data-role")
    return ROLES.includes(role) ? role : undefined
  }
  const point = (event) => event.target.closest(".overlay") || light(roleOf(event), true)
  root.addEventListener("pointerover", (event) => (event.buttons && event.pointerType === "mouse") || point(event))
  root.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light(undefined, false))
  root.addEventListener("focusin", (event) => /** @type {Element} */ (event.target).matches(":focus-visible") && point(event))
  // Faded marks would be in the way once something moves.
  for (const type of ["focusout", "input"]) root.addEventListener(type, () => light(undefined, false))
  root.addEventListener(POINTED, (event) => light(/** @type {CustomEvent} */ (event).detail?.role, false))
}

/** Finds the mark that is pointed at in one plot, and draws a glow round those that are lit. */
export class Glow {
  /** @param {import("lsqlab/plot/drawing.js").Drawing} plot */
  constructor(plot) {
    this.plot = plot
    this.element = document.createElementNS(SVG, "svg")
    this.element.classList.add("glow")
    const { overlay } = plot
    overlay.append(this.element)
    const point = (event) => plot.box && this.report(this.find(plot.pointer(event)))
    overlay.addEventListener("pointermove", (event) => event.buttons || point(event))
    overlay.addEventListener("pointerdown", (event) => {
      const found = plot.box && this.find(plot.pointer(event))
      this.report(found?.link || (event.pointerType === "touch" && event.target === overlay) ? found : null)
    })
    overlay.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.report(null))
    overlay.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof HTMLButtonElement && target.matches(":focus-visible"))) return
      const { x, y, width, height } = target.getBoundingClientRect()
      point({ clientX: x + width / 2, clientY: y + height / 2 })
    })
    overlay.addEventListener("focusout", () => this.report(null))
  }

  /** @param {Lit | null} lit */
  report(lit) {
    this.plot.overlay.dispatchEvent(new CustomEvent(POINTED, { detail: lit, bubbles: true }))
    this.plot.figure.light(lit)
  }

  /**
   * The concept at a place: a dot's, else a line's, else a label's, else an area's.
   * @param {[number, number]} place @returns {Lit | null}
   */
  find(place) {
    const { plot } = this
    /** @type {{lit: Lit | null, score: number}} */
    let best = { lit: null, score: Infinity }
    const offer = ({ role, spec }, item, score) => {
      if (score <= best.score && role !== "paper") best = { score, lit: spec.link ? { role, link: spec.link, item } : { role } }
    }
    for (const mark of plot.marks) {
      if (!mark.visible || mark.spec.ghost || !GLOWING.includes(mark.kind)) continue
      const { x, y } = plot.pixelsOf(mark)
      if (mark.kind === "area") {
        const item = mark.items().findIndex(([start, end]) => encloses(x, y, place, start, end))
        if (item >= 0) offer(mark, item, mark.spec.link ? 2 * REACH : 4 * REACH)
        continue
      }
      const { index, distance } = closest(x, y, place, mark.joined)
      const beyond = mark.joined ? distance : distance - mark.size(index) / 2
      if (beyond < REACH)
        offer(mark, mark.spec.link && mark.items().findIndex(([, end]) => index < end), mark.joined ? beyond : beyond - REACH)
    }
    for (const { x, y, width, height, candidate } of plot.labels.placed)
      if (candidate.mark && Math.abs(place[0] - x) < width / 2 && Math.abs(place[1] - y) < height / 2)
        offer(candidate.mark, Number(candidate.key.split("/")[1]), 3 * REACH)
    return best.lit
  }

  draw() {
    const { plot, element } = this
    const { lit } = plot.figure
    if (!lit && !element.firstChild) return
    const { link, role, item = 0 } = lit ?? {}
    const isLit = (mark) =>
      link
        ? mark.spec.link === link
        : mark.role === role && GLOWING.includes(mark.kind) && mark.columns.x.length <= (mark.joined ? 2000 : 100)
    const marks = lit ? plot.marks.filter((mark) => mark.visible && !mark.spec.ghost && isLit(mark)) : []
    const { left, top, width, height } = plot.box
    element.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`
    element.replaceChildren(...marks.map((mark) => this.path(mark, link ? mark.items().slice(item, item + 1) : mark.items())))
  }

  /** @param {import("lsqlab/plot/mark.js").Mark} mark @param {[number, number][]} items */
  path(mark, items) {
    const { x, y } = this.plot.pixelsOf(mark)
    const { scale, size } = this.plot.style
    const corners = ([start, end]) =>
      Array.from({ length: end - start }, (_, k) => `${x[start + k].toFixed(1)} ${y[start + k].toFixed(1)}`)
    const outlines = items
      .filter(([start]) => Number.isFinite(x[start] + y[start]))
      .map((item) => `M${corners(item).join("L")}${mark.kind === "area" ? "Z" : "h0"}`)
    const width =
      { area: 0, note: 1.7 * size, dots: (mark.size(items[0]?.[0]) + 12) * scale }[mark.kind] ?? (mark.spec.width + 8) * scale
    const path = document.createElementNS(SVG, "path")
    path.setAttribute("d", outlines.join(""))
    path.setAttribute("class", `${mark.role} ${mark.kind === "area" ? "filled" : ""}`)
    path.setAttribute("stroke-width", String(width || 0))
    return path
  }
}
