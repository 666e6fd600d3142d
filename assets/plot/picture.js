/** The plots in sight as one PNG or SVG, with their titles and labels. */

import { required } from "lsqlab/page/dom.js"
import { LEADING } from "lsqlab/plot/labels.js"
import { font, wrap } from "lsqlab/plot/style.js"

/** @typedef {import("lsqlab/plot/figure.js").Figure} Figure */
/** @typedef {{text: string, x: number, y: number, face: string, colour: string}} Words a line of text, from the middle of its left end */

const PAD = 8

/** Each plot with its place in the picture, and the words and leaders that lie over it. @param {Figure} figure */
function parts({ element, visible }) {
  const whole = element.getBoundingClientRect()
  const scale = whole.width / element.clientWidth
  return visible.map((plot) => {
    const { style, box, title } = plot
    const [[left, top], [, titleTop]] = [plot.canvas, title]
      .map((each) => each.getBoundingClientRect())
      .map(({ x, y }) => [(x - whole.x) / scale + PAD, (y - whole.y) / scale + PAD])
    /** @returns {Words[]} */
    const block = (lines, x, y, size, face, role) =>
      lines.map((text, i) => ({ text, x, y: y + (i + 0.5) * LEADING * size, face, colour: style.colours[role] }))
    const size = parseFloat(title.style.fontSize)
    const face = font({ ...style, size }, false)
    const spots = plot.labels.placed.filter(({ candidate }) => candidate.key !== "hint")
    return {
      plot,
      left,
      top,
      words: [
        ...(title.hidden
          ? []
          : block(wrap(title.textContent, face, plot.room.width), left, titleTop, size, face, plot.spec.role)),
        ...spots.flatMap(({ x, y, width, height, lines, candidate: { quiet, role } }) =>
          block(
            lines,
            left + box.left + x - width / 2 + 1,
            top + box.top + y - height / 2,
            quiet ? style.small : style.size,
            font(style, quiet),
            role === "paper" ? "data" : role,
          ),
        ),
      ],
      leaders: spots.flatMap(({ leader, candidate }) =>
        leader
          ? [
              {
                ends: leader.map((value, k) => value + (k % 2 ? top + box.top : left + box.left)),
                colour: style.colours[candidate.role],
              },
            ]
          : [],
      ),
    }
  })
}

/** @param {Figure} figure @returns {Blob} */
export function png(figure) {
  const [width, height] = figure.size.map((length) => length + 2 * PAD)
  const scale = Math.max(devicePixelRatio, 2)
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale })
  const pen = required(canvas.getContext("2d"))
  const { paper } = figure.visible[0].style.colours
  pen.scale(scale, scale)
  Object.assign(pen, { fillStyle: paper, textBaseline: "middle", lineJoin: "round" })
  pen.fillRect(0, 0, width, height)
  for (const { plot, left, top, words, leaders } of parts(figure)) {
    pen.drawImage(plot.render("png").canvas, left, top, plot.room.width, plot.room.height)
    for (const { ends, colour } of leaders) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: 1 })
      pen.stroke(new Path2D(`M${ends.join(" ")}`))
    }
    for (const { text, x, y, face, colour } of words) {
      Object.assign(pen, { font: face, fillStyle: colour, strokeStyle: paper, lineWidth: 3 })
      pen.strokeText(text, x, y)
      pen.fillText(text, x, y)
    }
  }
  // toBlob waits for the browser to be idle, which can take seconds.
  const letters = atob(canvas.toDataURL().split(",")[1])
  return new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))], { type: "image/png" })
}

/** @param {string} tag @param {Record<string, any>} attributes @param {...(Node | string)} children */
function node(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag)
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value)
  element.append(...children)
  return element
}

/** The browser's own serialiser escapes the words. @param {Figure} figure */
export function svg(figure) {
  const [width, height] = figure.size.map((length) => length + 2 * PAD)
  const { paper } = figure.visible[0].style.colours
  const text = ({ text: words, x, y, face, colour }) => {
    const [, weight, size, family] = face.match(/^(\d+) ([\d.]+)px (.*)$/)
    const type = { "font-weight": weight, "font-size": size, "font-family": family }
    const halo = { stroke: paper, "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke" }
    return node("text", { x: x.toFixed(1), y: (y + 0.35 * size).toFixed(1), fill: colour, ...type, ...halo }, words)
  }
  const groups = parts(figure).map(({ plot, left, top, words, leaders }) =>
    node(
      "g",
      { "data-plot": plot.name },
      node("desc", {}, plot.spec.about),
      node("g", { transform: `translate(${left} ${top})` }, ...plot.render("svg").ctx.get_svg().childNodes),
      ...leaders.map(({ ends, colour }) => node("path", { d: `M${ends.join(" ")}`, stroke: colour })),
      ...words.map(text),
    ),
  )
  const root = node(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    node("rect", { width, height, fill: paper }),
    ...groups,
  )
  // Bokeh writes each tick twice, the second time as an invisible outline.
  for (const outline of root.querySelectorAll('text[stroke-opacity="0"]')) outline.remove()
  // XML has no way to write most control characters, which a column's name may hold.
  return new XMLSerializer().serializeToString(root).replace(/[^\P{Cc}\t\n]/gu, " ")
}
