/** The page's colours and type, which live in CSS, in the form that drawing needs. */

import { clamp, required, ROLES } from "lsqlab/page/dom.js"

/**
 * @typedef {object} Style
 * @property {number} size of a label, in pixels
 * @property {number} small of ticks and quiet labels
 * @property {number} scale of strokes and markers, which grow with the type to be read from the back of a hall
 * @property {string} family
 * @property {Record<string, string>} colours by role, and "paper" and "rule"
 * @property {Record<string, number[]>} rgb the same
 */

export const SMALLEST_TYPE = 12
const BASE_FONT_PX = 15
const INK = 70
const ruler = required(document.createElement("canvas").getContext("2d"))
const widths = new Map()

/**
 * Type is smaller than the page's where `count` plots crowd the figure.
 * @param {HTMLElement} element @param {number} count @returns {Style}
 */
export function readStyle(element, count) {
  const css = getComputedStyle(element)
  const colours = [...ROLES, "paper", "rule"].map((role) => [role, css.getPropertyValue(`--${role}`).trim()])
  const size = Math.max(
    SMALLEST_TYPE,
    Math.round(Math.min(0.97 * parseFloat(css.fontSize), Math.sqrt((element.clientWidth * element.clientHeight) / count) / 19)),
  )
  return {
    size,
    small: Math.max(SMALLEST_TYPE, Math.round(0.86 * size)),
    scale: size / BASE_FONT_PX,
    family: css.fontFamily,
    colours: Object.fromEntries(colours),
    rgb: Object.fromEntries(colours.map(([role, hex]) => [role, [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16))])),
  }
}

/** @param {Style} style @param {boolean} [quiet] */
export const font = ({ size, small, family }, quiet) => (quiet ? `400 ${small}px ${family}` : `500 ${size}px ${family}`)

/** @param {string} text @param {string} face a CSS font */
export function textWidth(text, face) {
  const key = face + text
  if (!widths.has(key)) {
    if (widths.size > 4000) widths.clear()
    ruler.font = face
    widths.set(key, ruler.measureText(text).width)
  }
  return widths.get(key)
}

/** Text cut in the middle to fit a width, since names often differ only at the end. @param {string} text @param {string} face */
export function elide(text, face, width) {
  const letters = [...text]
  let shown = text
  for (let keep = Math.ceil((letters.length * width) / textWidth(text, face)); keep > 1 && textWidth(shown, face) > width; keep--)
    shown = `${letters.slice(0, Math.ceil(0.6 * keep)).join("")}…${letters.slice(letters.length - Math.floor(0.4 * keep)).join("")}`
  return shown
}

/** Text broken at spaces into at most three lines of a width. @param {string} text @param {string} face @returns {string[]} */
export function wrap(text, face, width) {
  const lines = []
  for (const paragraph of text.split("\n")) {
    const words = textWidth(paragraph, face) <= width ? [paragraph] : paragraph.split(" ")
    for (const [i, word] of words.entries()) {
      const joins = i && (lines.length >= 3 || textWidth(`${lines.at(-1)} ${word}`, face) <= width)
      lines.push(joins ? `${lines.pop()} ${word}` : word)
    }
  }
  return lines.map((line) => elide(line, face, width))
}

/**
 * A colour at part of its strength on paper. Like ink, it keeps its hue as it pales, where a plain mixture goes grey.
 * @param {number} paper @param {number} colour one channel of each @param {number} t
 */
export const tint = (paper, colour, t) =>
  colour > paper ? paper + (colour - paper) * t : (paper + INK) * ((colour + INK) / (paper + INK)) ** t - INK

/**
 * The same tint as a colour and an opacity, so that what is under it still shows.
 * @param {Style} style @param {string} role @param {number} t
 */
export function wash({ rgb }, role, t) {
  const alpha = clamp(2 * t, 1e-3, 1)
  return {
    alpha,
    colour: `rgb(${rgb.paper.map((paper, k) => clamp(Math.round(paper + (tint(paper, rgb[role][k], t || 0) - paper) / alpha), 0, 255))})`,
  }
}

/** A colour part of the way between two others. @param {number[]} from @param {number[]} to @param {number} t */
export const mix = (from, to, t) => from.map((value, k) => Math.round(value + (to[k] - value) * clamp(t, 0, 1)))
