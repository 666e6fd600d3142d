/**
 * Spares our plots work that BokehJS does on every paint, which otherwise takes half of each frame.
 * This reaches into BokehJS 3.9, the version that pyproject.toml allows. Other plots on the page are left alone.
 */

const SPARE_GLYPHS = ["selection_glyph", "nonselection_glyph", "muted_glyph", "decimated_glyph"]
const ours = new WeakSet()
let patched = false

/** Change a model in this browser alone. @param {any} model @param {Record<string, any>} attributes */
export const set = (model, attributes) => model.setv(attributes, { sync: false })

/** Give views of our documents another method. @param {(view: any) => any} instead */
function replace(prototype, method, instead, viewOf = (view) => view) {
  const original = prototype[method]
  prototype[method] = function (...args) {
    return ours.has(viewOf(this).model.document) ? instead(this) : original.apply(this, args)
  }
}

/**
 * Bokeh builds five glyphs and a spatial index for each renderer, and gives each new data through a chain of promises.
 * We never select or hit-test, so one glyph is built, and takes the data in once, as it is about to be painted.
 */
function tuneRenderers(renderers) {
  const changed = new WeakSet()
  const { build_view } = Bokeh.require("core/build_views")
  replace(renderers, "lazy_initialize", async (view) => {
    await Object.getPrototypeOf(renderers).lazy_initialize.call(view)
    view.cds_view = await build_view(view.model.view, { parent: view })
    view.glyph = await view.build_glyph_view(view.model.glyph)
    for (const spare of SPARE_GLYPHS) view[spare] = { model: view.model.glyph, remove() {} }
    changed.add(view)
  })
  replace(renderers, "bounds", () => Bokeh.require("core/util/bbox").empty()) // our ranges never follow the data
  replace(renderers, "children_views", (view) => [view.cds_view, view.glyph])
  replace(renderers, "update_data", (view) => {
    changed.add(view)
    view.request_paint()
  })
  replace(renderers, "map_data", (view) => {
    const { glyph, model } = view
    if (changed.delete(view)) {
      view.all_indices = model.view.indices
      glyph.index_data = () => {}
      glyph.set_data(model.data_source, view.all_indices) // it waits only after the part that we need
      glyph.set_visuals(model.data_source, view.all_indices)
      glyph.after_visuals()
    }
    glyph.map_data()
  })
  replace(renderers, "_update_masked_indices", (view) => view.all_indices)
  Object.defineProperty(renderers, "needs_clip", {
    get() {
      return ours.has(this.model.document)
    },
  })
}

/** Call before a document is embedded. */
export function tuneDocument(document) {
  ours.add(document)
  if (patched) return
  patched = true
  // Each colour and font is looked for in CSS first, and we set them all on the models.
  replace(
    Bokeh.require("core/visuals/visual").VisualProperties.prototype,
    "_get_css_value",
    () => "",
    (visual) => visual.obj,
  )
  // Each renderer rewrites a stylesheet for an element that we never put anything in.
  replace(Bokeh.require("models/renderers/renderer").RendererView.prototype, "update_position", () => {})
  tuneRenderers(Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView.prototype)
}

/**
 * Paint on the next screen frame: Bokeh's own throttle waits for a timer first, and so misses every other one.
 * Measure the axes again only when something other than a mark has changed.
 * @returns {() => void} paints at once whatever is waiting, to keep in step with the labels
 */
export function tuneView(view) {
  let waiting = null
  const { stop } = view.throttled_paint
  const paint = () => {
    if (!waiting) return
    const { resolve } = waiting
    waiting = null
    const onlyMarks = !view._invalidate_all && !view._needs_layout && [...view._invalidated_painters].every((each) => each.glyph)
    view.invalidate_dataranges = false
    if (!view.is_destroyed) view[onlyMarks ? "paint" : "repaint"]()
    resolve()
  }
  view.throttled_paint = () => {
    if (!waiting) {
      waiting = {}
      waiting.done = new Promise((resolve) => (waiting.resolve = resolve))
      requestAnimationFrame(paint)
    }
    return waiting.done
  }
  view.throttled_paint.stop = stop
  return paint
}
