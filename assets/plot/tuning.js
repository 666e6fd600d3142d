/**
 * Spares our plots work that BokehJS does on every paint, which otherwise takes half of each frame.
 * This reaches into BokehJS 3.9, the version that pyproject.toml allows. Other plots on the page are left alone.
 */

const ours = new WeakSet()
let patched = false

/** Change a model in this browser alone. @param {any} model @param {Record<string, any>} attributes */
export const set = (model, attributes) => model.setv(attributes, { sync: false })

/** Make a method return `result` at once, for views of our documents. */
function skip(prototype, method, viewOf, result) {
  const original = prototype[method]
  prototype[method] = function (...args) {
    return ours.has(viewOf(this).model.document) ? result : original.apply(this, args)
  }
}

/** Call before a document is embedded. */
export function tuneDocument(document) {
  ours.add(document)
  // Marks get Bokeh's upper canvas to themselves, so that a frame does not redraw the axes.
  for (const renderer of document.roots()[0].renderers) renderer.level = "overlay"
  if (patched) return
  patched = true
  // Each colour and font is looked for in CSS first, and we set them all on the models.
  skip(Bokeh.require("core/visuals/visual").VisualProperties.prototype, "_get_css_value", (visual) => visual.obj, "")
  // Each renderer rewrites a stylesheet for an element that we never put anything in.
  skip(Bokeh.require("models/renderers/renderer").RendererView.prototype, "update_position", (view) => view)
  const glyphs = Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView.prototype
  Object.defineProperty(glyphs, "needs_clip", { get() { return ours.has(this.model.document) } })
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
    view.invalidate_dataranges = false // our ranges never follow the data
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
