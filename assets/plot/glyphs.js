/** For each kind of mark, the columns and the look that its Bokeh glyph needs. */

import { arrow } from "lsqlab/plot/geometry.js"
import { pictures, regions } from "lsqlab/plot/shading.js"
import { mix, wash } from "lsqlab/plot/style.js"

/** @typedef {import("lsqlab/plot/mark.js").Mark} Mark */
/** @typedef {import("lsqlab/plot/plot.js").Plot} Plot */
/** @typedef {(mark: Mark, plot: Plot) => {data: Record<string, any>, look: Record<string, any>}} Glyph */

const EACH = { field: "alpha" }

/** The mark's strokes apart, so that each has its own opacity. @param {Mark} mark */
function apart(mark) {
  const items = mark.items()
  const split = (column) => items.map(([start, end]) => column.subarray(start, end))
  return { x: split(mark.columns.x), y: split(mark.columns.y), alpha: items.map((_, i) => mark.alpha * mark.opacity(i)) }
}

/** @type {Glyph} */
function shaded(mark, { style }) {
  const parts = regions(mark)
  const washes = parts.map(({ shade }) => wash(style, mark.role, mark.alpha * shade))
  return {
    data: {
      x: parts.map(({ x }) => x),
      y: parts.map(({ y }) => y),
      alpha: washes.map(({ alpha }) => alpha),
      colour: washes.map(({ colour }) => colour),
    },
    look: { fill_color: { field: "colour" }, fill_alpha: EACH, line_color: style.colours.paper, line_alpha: 0.3, line_width: 1 },
  }
}

/** @type {Record<string, Glyph>} */
export const GLYPHS = {
  bands: shaded,
  field: shaded,

  line(mark, { style: { colours, scale } }) {
    const { x, y } = mark.columns
    const { fade, width } = mark.spec
    return {
      data: fade ? apart(mark) : { x, y },
      look: { line_color: colours[mark.role], line_width: width * scale, line_alpha: fade ? EACH : mark.alpha * mark.opacity(0) },
    }
  },

  area(mark, { style: { colours } }) {
    return { data: apart(mark), look: { fill_color: colours[mark.role], fill_alpha: EACH } }
  },

  dots(mark, { style: { colours, scale } }) {
    const { x, y, opacity } = mark.columns
    const { hollow, size, marker } = mark.spec
    const stroked = hollow || marker === "x" || marker === "cross"
    const rimmed = !stroked && mark.spec.alpha === 1 && x.length <= 100 && !(size < 8)
    const alpha = opacity ? EACH : mark.alpha
    const diameter = (value) => (value + 1.3 * Number(rimmed)) * scale
    return {
      data: { x, y, size: x.map((_, i) => diameter(mark.size(i))), alpha: x.map((_, i) => mark.alpha * mark.opacity(i)) },
      look: {
        size: size === "size" ? { field: "size" } : diameter(size),
        fill_color: hollow ? null : colours[mark.role],
        fill_alpha: alpha,
        line_color: stroked ? colours[mark.role] : rimmed ? colours.paper : null,
        line_alpha: alpha,
        line_width: (stroked ? 2 : 1.3) * scale,
      },
    }
  },

  arrows(mark, plot) {
    const { colours, scale } = plot.style
    const { x, y } = plot.pixelsOf(mark)
    const outlines = mark
      .items()
      .map(([start, end]) =>
        arrow(x[start], y[start], x[end - 1], y[end - 1], mark.spec.width * scale).map((corner) => plot.toData(corner)),
      )
    const [xs, ys] = [0, 1].map((k) => outlines.map((outline) => outline.map((corner) => corner[k])))
    return {
      data: { x: xs, y: ys, alpha: outlines.map((_, i) => mark.alpha * mark.opacity(i)) },
      look: { fill_color: colours[mark.role], fill_alpha: EACH },
    }
  },

  tiles(mark, { style: { colours, rgb } }) {
    const { x, y, shade = [] } = mark.columns
    const { negative } = mark.spec
    const corners = (column) => Array.from(shade, (_, i) => column.subarray(4 * i, 4 * i + 4))
    const colour = Array.from(shade, (depth) =>
      mix(rgb.paper, rgb[depth < 0 && negative ? negative : mark.role], negative ? Math.abs(depth) || 0 : depth || 0),
    )
    return {
      data: { x: corners(x), y: corners(y), colour },
      look: {
        fill_color: { field: "colour" },
        fill_alpha: mark.alpha,
        line_color: negative ? colours.rule : colours[mark.role],
        line_alpha: 0.6,
        line_width: 0.5,
      },
    }
  },

  image(mark, { style }) {
    const { x, y } = mark.columns
    const { Uint32NDArray } = Bokeh.require("core/util/ndarray")
    const image = pictures(mark, style).map(({ words, shape }) => new Uint32NDArray(words.buffer, shape))
    const each = (value) => image.map((_, i) => value(5 * i, i))
    return {
      data: {
        image,
        x: each((k) => x[k]),
        y: each((k) => y[k]),
        width: each((k) => x[k + 1] - x[k]),
        height: each((k) => y[k + 2] - y[k]),
        alpha: each((_, i) => mark.alpha * mark.opacity(i)),
      },
      look: { global_alpha: EACH },
    }
  },
}
