/** A flat plot's Bokeh models. They are made here, so that Python builds none and a page carries none. */

import { markLevel } from "lsqlab/plot/tuning.js"

/** @param {string} type @param {Record<string, any>} [attributes] */
export const make = (type, attributes = {}) => new (Bokeh.Models.get(type))(attributes)

const field = (name) => ({ field: name })
const [x, y] = ["x", "y"].map(field)

/** @param {any} spec a mark's description */
function glyphFor({ kind, fade, dashes = [], marker }) {
  const stroke = { line_dash: dashes, line_join: "round" }
  if (kind === "line") return fade ? make("MultiLine", { xs: x, ys: y, ...stroke }) : make("Line", stroke)
  if (kind === "dots") return make("Scatter", { marker })
  if (kind === "image") return make("ImageRGBA", { dw: field("width"), dh: field("height") })
  return make("Patches", { xs: x, ys: y, line_color: null })
}

/** @param {any} spec a mark's description */
export function makeRenderer(spec) {
  const source = make("ColumnDataSource", { data: { x: [], y: [], image: [], width: [], height: [] } })
  return make("GlyphRenderer", {
    name: spec.name,
    glyph: glyphFor(spec),
    data_source: source,
    level: markLevel(),
    visible: false,
  })
}

/** A plot in a document of its own. @param {boolean} axes @param {any[]} renderers */
export function makePlot(axes, renderers) {
  const each = (build) => (axes ? [0, 1] : []).map(build)
  const [below, left] = each(() => [make("LinearAxis", { major_tick_in: 0 })])
  const model = make("Plot", {
    x_range: make("Range1d"),
    y_range: make("Range1d"),
    ...(axes && { below, left }),
    center: each((dimension) => make("Grid", { dimension })),
    renderers,
    sizing_mode: "stretch_both",
    toolbar_location: null,
    title: null,
    outline_line_color: null,
    background_fill_color: null,
    border_fill_color: null,
  })
  const document = new (Bokeh.require("document").Document)()
  if (document.config) document.config.notifications = null
  document.add_root(model)
  return model
}
