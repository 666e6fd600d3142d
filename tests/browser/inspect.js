// What the tests look at inside a page. Every tab gets this as `inspect`.
{
  const views = () => [...Bokeh.index.all_views()].filter((view) => view.el?.isConnected)
  const plots = () => views().filter((view) => view.repainted && view.el.checkVisibility())
  const box = (element) => element.getBoundingClientRect()
  const flat = (column) => [...column].flatMap((value) => (value.length === undefined ? value : [...value]))
  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low])
  const within = (root, selector) => [...root.querySelectorAll("*")].flatMap((each) => [...(each.matches(selector) ? [each] : []), ...(each.shadowRoot ? within(each.shadowRoot, selector) : [])])
  const figures = () => within(document, "figure[data-plot]").filter((figure) => figure.checkVisibility())

  /** A plot's marks, in pixels from its canvas's corner. Where Bokeh is given a mark's own points, they are read from Bokeh. */
  function marks({ drawing }) {
    return drawing.marks
      .filter((mark) => mark.visible && mark.columns.x.length)
      .map((mark) => {
        const renderer = ["line", "dots", "area", "tiles"].includes(mark.kind) && drawing.renderers?.get(mark)?.renderer
        if (!renderer) {
          const { x, y } = drawing.pixelsOf(mark)
          return { mark, x: flat(x).map((value) => value + drawing.box.left), y: flat(y).map((value) => value + drawing.box.top) }
        }
        const [{ data }, { x_scale, y_scale }] = [renderer.data_source, drawing.bokeh.frame]
        return { mark, x: flat(data.x).map((value) => x_scale.compute(value)), y: flat(data.y).map((value) => y_scale.compute(value)) }
      })
  }

  function* plotFaults(figure) {
    const { drawing } = figure
    const [whole, canvas] = [box(figure), box(drawing.canvas)]
    const labels = [...figure.querySelectorAll(".label, .axis-title")]
    const dots = marks(figure).filter(({ mark }) => mark.kind === "dots")
    const { left, top, width, height } = drawing.box
    const frame = drawing.bokeh?.frame.bbox ?? drawing.box
    if (["left", "top", "width", "height"].some((key) => Math.abs(frame[key] - drawing.box[key]) > 1)) yield `out of register: ${drawing.name}`
    if (width < 40 || height < 30) yield `too small: ${drawing.name}`
    for (const [i, label] of labels.entries()) {
      const own = box(label)
      if (own.left < whole.left - 1 || own.right > whole.right + 1 || own.top < whole.top - 1 || own.bottom > whole.bottom + 1) yield `cut off: ${label.textContent}`
      for (const other of labels.slice(i + 1))
        if (shared(own, box(other), "left", "right") > 1 && shared(own, box(other), "top", "bottom") > 2) yield `overlap: ${label.textContent} / ${other.textContent}`
      for (const { mark, x, y } of dots) {
        const covered = (px, k) => {
          const radius = (mark.size(k) / 2) * drawing.style.scale - 1
          const drawn = px >= left && px <= left + width && y[k] >= top && y[k] <= top + height
          const dot = { left: canvas.left + px - radius, right: canvas.left + px + radius, top: canvas.top + y[k] - radius, bottom: canvas.top + y[k] + radius }
          return drawn && shared(own, dot, "left", "right") > 0 && shared(own, dot, "top", "bottom") > 0
        }
        if (x.some(covered)) yield `on a point: ${label.textContent} / ${mark.spec.name}`
      }
    }
  }

  /** Sub- and superscripts may be smaller. */
  function* smallText(stage) {
    const walker = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT)
    while (walker.nextNode()) {
      const { parentElement: element, data } = walker.currentNode
      if (!data.trim() || !element.checkVisibility({ visibilityProperty: true }) || element.closest("sub, sup, :is(msub, msup, msubsup, munder, mover, munderover) > :not(:first-child)")) continue
      let size = parseFloat(getComputedStyle(element).fontSize)
      for (let outer = element; outer && outer !== stage; outer = outer.parentElement) size *= parseFloat(getComputedStyle(outer).scale) || 1
      if (size < 11.95) yield `${size.toFixed(1)} px: ${data.trim().slice(0, 30)}`
    }
    for (const { model } of plots())
      for (const axis of [...model.below, ...model.left]) if (parseFloat(axis.major_label_text_font_size) < 12) yield `${axis.major_label_text_font_size}: ticks`
  }

  function* layoutFaults(stage) {
    const all = (selector) => [...stage.querySelectorAll(selector)].filter((each) => each.checkVisibility())
    if (document.documentElement.scrollWidth > innerWidth) yield "the page scrolls sideways"
    for (const each of all("figcaption, .readouts div, .status, .head"))
      if (each.scrollWidth > each.clientWidth + 1 || (each.matches("figcaption") && each.scrollHeight > each.clientHeight + 3)) yield `clipped: ${each.textContent}`
    for (const each of innerWidth < 700 ? [] : all("figure, .main-controls, .readouts, .caption"))
      if (box(each).bottom > Math.min(innerHeight, box(each.closest(".side") ?? stage).bottom) + 1) yield `out of sight: ${each.className}`
    for (const figure of all("figure[data-plot]")) yield* plotFaults(figure)
    yield* smallText(stage)
  }

  window.inspect = {
    pixels: () => Object.fromEntries(figures().flatMap((figure) => marks(figure).map(({ mark, x, y }) => [`${figure.dataset.plot}/${mark.spec.name}${mark.spec.ghost ? "/pinned" : ""}`, [x, y]]))),
    // Rings, pictures and crowds of dots are counted from the lengths of their columns, gaps included.
    lengths: () => Object.fromEntries(figures().flatMap((figure) => marks(figure).flatMap(({ mark }) => Object.entries(mark.columns).filter(([, column]) => column.length).map(([name, column]) => [`${figure.dataset.plot}/${mark.spec.name}/${name}`, column.length])))),
    frames: () => plots().map(({ frame, model }) => [frame.bbox.rect, model.x_range.start, model.y_range.end]),
    aspects: () => plots().map(({ frame: { x_scale: x, y_scale: y } }) => (x.compute(1) - x.compute(0)) / (y.compute(0) - y.compute(1))),
    axisTitles: () => within(document, ".axis-title").filter((title) => title.checkVisibility()).map((title) => title.textContent.replace(/^↑ | →$/, "")),
    colour: (mark) => views().findLast((view) => view.model.name === mark).model.glyph.line_color.value,
    layoutFaults: (stage) => [...layoutFaults(stage)],
    accessibilityFaults: async () =>
      (await axe.run()).violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 90)} ${node.any[0]?.message ?? ""}`)),
  }
}
