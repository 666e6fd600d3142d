/**
 * Spares our plots work that BokehJS does on every paint, and that a slow phone has no time for.
 * This reaches into BokehJS, so it is done only on the versions below. Other plots on the page are left alone.
 */

/** Add a version once tests/browser/test_tuning.py passes on it. On any other, the same pixels come more slowly. */
const TESTED = ["3.9.2"]

const PATIENCE_MS = 1000
const SPARE_GLYPHS = ["selection_glyph", "nonselection_glyph", "muted_glyph", "decimated_glyph"]
const ours = new WeakSet()
let patched = false

const isTuned = () => TESTED.includes(Bokeh.version)

/** On Bokeh's upper canvas a frame does not redraw the axes. But only tuned marks are clipped there. */
export const markLevel = () => (isTuned() ? "overlay" : "glyph")

/** Change a model in this browser alone. @param {any} model @param {Record<string, any>} attributes */
export const set = (model, attributes) => model.setv(attributes, { sync: false })

/** Give views of our documents another method. @param {(view: any) => any} instead */
function replace(prototype, method, instead) {
  const original = prototype[method]
  prototype[method] = function (...args) {
    return ours.has(this.model.document) ? instead(this) : original.apply(this, args)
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
  replace(renderers, "update_position", () => {}) // it rewrites a stylesheet for an element that we leave empty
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
  if (!isTuned()) return
  ours.add(document)
  if (patched) return
  patched = true
  tuneRenderers(Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView.prototype)
}

/**
 * Paint on the next screen frame: Bokeh's own throttle waits for a timer first, and so misses every other one.
 * Measure the axes again only when something other than a mark has changed.
 * @returns {() => void} paints at once whatever is waiting, to keep in step with the labels
 */
export function tuneView(view) {
  if (!isTuned()) return () => {}
  /** @type {any} */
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

/** Settles once a plot is painted. Bokeh's own throttle can drop a promise, and `ready` then never settles. */
export function whenPainted(view) {
  if (isTuned()) return view.ready
  return Promise.race([view.ready, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))])
}
