/** Builds the trees of viz/course/words.py as elements, and fills their slots. Nothing is ever read as markup. */

import { setText, typographic } from "lsqlab/page/dom.js"

const MATHML = "http://www.w3.org/1998/Math/MathML"

/** An export's pictures, as data addresses. A served page fetches its own. @type {Record<string, string>} */
export const carriedPictures = {}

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
    const name = attributes["data-picture"]
    const picture = name && { src: carriedPictures[name] ?? `pictures/${name}` }
    for (const [key, value] of Object.entries({ ...attributes, ...term, ...focusable, ...leaving, ...picture }))
      element.setAttribute(key, value)
    element.append(...build(children, math && tag !== "mtext"))
    return element
  })
}

/**
 * Sets the formulas under `root` in a font from viz/course/font.py. Its italic letters also become the face
 * "lsqlab-symbols", which leads every list of text fonts. A shadow root cannot declare a font, so the document gets both.
 * @param {HTMLElement} root @param {{family: string, file: string, inLabels: string}} font
 * @returns {Promise<unknown>} settles when a canvas can draw with it
 */
export function useFont(root, { family, file, inLabels }) {
  const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0))
  const faces = [new FontFace(family, bytes), new FontFace("lsqlab-symbols", bytes, { unicodeRange: inLabels })]
  for (const face of faces) root.ownerDocument.fonts.add(face)
  root.style.setProperty("--math", family)
  return Promise.allSettled(faces.map((face) => face.loaded))
}

/** The words of a tree, with no numbers in its slots. @param {any[]} nodes @returns {string} */
export const plainText = (nodes) =>
  nodes
    .map((node) =>
      typeof node === "string" ? node : node[1]["data-slot"] || node[1]["data-live"] ? "…" : plainText(node.slice(2)),
    )
    .join("")

/** Put readouts into the slots of words (`slot`) or of mathematics (`live`). @param {Element} element */
export function fillSlots(element, readouts, kinds = ["slot", "live"]) {
  for (const kind of kinds)
    for (const slot of element.querySelectorAll(`[data-${kind}]`))
      setText(slot, typographic(readouts[slot.getAttribute(`data-${kind}`) ?? ""] ?? "—"))
}
