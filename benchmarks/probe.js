// Timing from inside the page, the same way for lsqlab and for the baseline.
{
  const frame = () => new Promise(requestAnimationFrame)
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
  const plots = () => [...(window.Bokeh?.index?.all_views() ?? [])].filter((view) => view.repainted && view.el.checkVisibility())
  const painted = (view) => view.has_finished() && view.model.renderers.some((each) => each.data_source.get_length())
  const find = (selector, root = document) =>
    root.querySelector(selector) ?? [...root.querySelectorAll("*")].map((each) => each.shadowRoot && find(selector, each.shadowRoot)).find(Boolean)

  /** When `count` plots have been painted with data, in ms since navigation. */
  async function shown(count) {
    while (plots().filter(painted).length < count) await pause(10)
    return performance.now()
  }

  function slider(name) {
    const input = find(`input[type=range][data-control="${name}"]`)
    if (input) return { last: +input.max, set: (value) => Object.assign(input, { value }).dispatchEvent(new Event("input")) }
    const { model } = [...Bokeh.index.all_views()].find((view) => view.model.type === "Slider")
    return { last: model.end, set: (value) => (model.value = value) }
  }

  /** Calls back when a plot is painted after its data changed. */
  function onPaint(callback) {
    for (const view of plots()) {
      let changed = false
      for (const { data_source } of view.model.renderers) data_source.properties.data.change.connect(() => (changed = true))
      view.repainted.connect(() => {
        if (changed) callback(view)
        changed = false
      })
    }
  }

  /** The median time from an input to the last plot's paint. */
  async function latency(act, count, quiet) {
    let last = 0
    onPaint(() => (last = performance.now()))
    const times = []
    for (let i = 0; i < count; i++) {
      await pause(Math.random() * 17)
      const start = performance.now()
      act(i)
      while ((last < start && performance.now() - start < 3000) || performance.now() - last < quiet) await pause(20)
      if (last > start) times.push(last - start)
    }
    return times.sort((a, b) => a - b)[times.length >> 1]
  }

  window.probe = {
    shown,
    hasHandle: () => Boolean(find(".handle:not([hidden])")?.checkVisibility()),
    slide(name, count = 15) {
      const { last, set } = slider(name)
      const [low, high] = [Math.ceil(last * 0.25), last]
      return latency((i) => set(low + ((i * 7) % (high - low + 1) || i % 2)), count, 100)
    },
    nudge(count = 11) {
      const handle = find(".handle:not([hidden])")
      return latency((i) => handle.dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "ArrowUp" : "ArrowDown" })), count, 100)
    },
    /** Milliseconds between updates while the slider moves one stop every screen frame. */
    async sweep(name, ms = 2000) {
      const { last, set } = slider(name)
      const counts = new Map()
      onPaint((view) => counts.set(view, (counts.get(view) ?? 0) + 1))
      const start = performance.now()
      for (let i = 0; performance.now() - start < ms; i++) {
        set(1 + Math.abs((i % (2 * last - 2)) - (last - 1)))
        await frame()
        await pause(0) // real input arrives between frames, not during one
      }
      const result = (performance.now() - start) / Math.max(...counts.values())
      await pause(400)
      return result
    },
    async visit(lesson, count) {
      const start = performance.now()
      location.hash = `lesson=${lesson}`
      while (!find(`[data-lesson="${lesson}"]`)) await pause(5)
      return (await shown(count)) - start
    },
    async engine() {
      while (!document.querySelector("[data-engine=up]")) await pause(10)
      return performance.now()
    },
  }
}
