/** Builds the trees of viz/course/words.py as elements, and fills their slots. Nothing is ever read as markup. */

import { setText, typographic } from "lsqlab/page/dom.js"

const MATHML = "http://www.w3.org/1998/Math/MathML"

/** @param {any[]} nodes text, or [tag, attributes, ...children] @returns {(Element | string)[]} */
export function build(nodes, inMath = false) {
  return nodes.map((node) => {
    if (typeof node === "string") return node
    const [tag, attributes, ...children] = node
    const math = inMath || tag === "math"
    const element = math ? document.createElementNS(MATHML, tag) : document.createElement(tag)
    const term = attributes["data-term"] && { role: "button", tabindex: 0, "aria-expanded": "false" }
    const focusable = !math && attributes["data-role"] && { tabindex: 0 }
    const leaving = attributes.href?.[0] !== "#" && tag === "a" && { target: "_blank", rel: "noopener noreferrer" }
    for (const [key, value] of Object.entries({ ...attributes, ...term, ...focusable, ...leaving }))
      element.setAttribute(key, value)
    element.append(...build(children, math && tag !== "mtext"))
    return element
  })
}

/**
 * Sets the formulas under `root` in a font from viz/course/font.py. A shadow root cannot declare a font, so the document gets it.
 * @param {HTMLElement} root @param {{family: string, file: string}} font
 */
export function useFont(root, { family, file }) {
  const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0))
  document.fonts.add(new FontFace(family, bytes))
  root.style.setProperty("--math", family)
}

/** The words of a tree, with no numbers in its slots. @param {any[]} nodes @returns {string} */
export const plainText = (nodes) =>
  nodes.map((node) => (typeof node === "string" ? node : node[1]["data-slot"] || node[1]["data-live"] ? "…" : plainText(node.slice(2)))).join("")

/** Put readouts into the slots of words (`slot`) or of mathematics (`live`). @param {Element} element */
export function fillSlots(element, readouts, kinds = ["slot", "live"]) {
  for (const kind of kinds)
    for (const slot of element.querySelectorAll(`[data-${kind}]`))
      setText(slot, typographic(readouts[slot.getAttribute(`data-${kind}`)] ?? "—"))
}
