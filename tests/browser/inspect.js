// What the tests look at inside a page. Every tab gets this as `inspect`.
{
  const views = () => [...Bokeh.index.all_views()].filter((view) => view.el?.isConnected)
  const plots = () => views().filter((view) => view.repainted && view.el.checkVisibility())
  const box = (element) => element.getBoundingClientRect()
  const flat = (column) => [...column].flatMap((value) => (value.length ? [...value] : value))
  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low])

  function marks({ el, model, frame }) {
    const drawn = model.renderers.filter((each) => each.visible && each.data_source.get_length())
    return drawn.map(({ name, data_source: { data } }) => [
      `${el.closest("figure").dataset.plot}/${name}`,
      [flat(data.x).map((x) => frame.x_scale.compute(x)), flat(data.y).map((y) => frame.y_scale.compute(y))],
    ])
  }

  function* labelFaults(figure) {
    const labels = [...figure.querySelectorAll(".label:not([hidden])")]
    for (const [i, label] of labels.entries()) {
      const own = box(label)
      if (own.left < box(figure).left - 1 || own.right > box(figure).right + 1) yield `cut off: ${label.textContent}`
      for (const other of labels.slice(i + 1))
        if (shared(own, box(other), "left", "right") > 4 && shared(own, box(other), "top", "bottom") > 4)
          yield `overlap: ${label.textContent} / ${other.textContent}`
    }
  }

  function* layoutFaults(stage) {
    const all = (selector) => [...stage.querySelectorAll(selector)].filter((each) => each.checkVisibility())
    if (document.documentElement.scrollWidth > innerWidth) yield "the page scrolls sideways"
    for (const each of all("figcaption, .readouts div, .status, .head"))
      if (each.scrollWidth > each.clientWidth + 1) yield `clipped: ${each.textContent}`
    for (const each of innerWidth < 700 ? [] : all("figure, .main-controls, .readouts, .caption"))
      if (box(each).bottom > Math.min(innerHeight, box(each.closest(".side") ?? stage).bottom) + 1) yield `out of sight: ${each.className}`
    for (const figure of all("figure")) yield* labelFaults(figure)
  }

  window.inspect = {
    pixels: () => Object.fromEntries(plots().flatMap(marks)),
    frames: () => plots().map(({ frame, model }) => [frame.bbox.rect, model.x_range.start, model.y_range.end]),
    aspects: () => plots().map(({ frame: { x_scale: x, y_scale: y } }) => (x.compute(1) - x.compute(0)) / (y.compute(0) - y.compute(1))),
    axisTitles: () => views().flatMap((view) => view.model.axis_label?.text ?? []),
    colour: (mark) => views().findLast((view) => view.model.name === mark).model.glyph.line_color.value,
    layoutFaults: (stage) => [...layoutFaults(stage)],
    accessibilityFaults: async () =>
      (await axe.run()).violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 90)} ${node.any[0]?.message ?? ""}`)),
  }
}
