// Timing from inside the page, the same way for lsqlab and for the baseline.
{
  const frame = () => new Promise(requestAnimationFrame)
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
  const plots = () => [...(window.Bokeh?.index?.all_views() ?? [])].filter((view) => view.repainted && view.el.checkVisibility())
  const painted = (view) => view.has_finished() && view.model.renderers.some((each) => each.data_source.get_length())
  const find = (selector, root = document) =>
    root.querySelector(selector) ?? [...root.querySelectorAll("*")].map((each) => each.shadowRoot && find(selector, each.shadowRoot)).find(Boolean)

  // A plot in 3-D is a plain canvas, which is cleared at the start of each paint.
  const spaces = new Map()
  const { clearRect } = CanvasRenderingContext2D.prototype
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    const { canvas } = this
    if (canvas.parentElement?.matches("[data-plot] .canvas")) {
      if (!spaces.has(canvas)) spaces.set(canvas, null)
      queueMicrotask(() => spaces.get(canvas)?.(canvas))
    }
    clearRect.apply(this, box)
  }

  /** When `count` plots have been painted with data, in ms since navigation. */
  async function shown(count) {
    while (plots().filter(painted).length + spaces.size < count) await pause(10)
    return performance.now()
  }

  function slider(name) {
    const input = find(`input[type=range][data-control="${name}"]`)
    if (input) return { last: +input.max, set: (value) => Object.assign(input, { value }).dispatchEvent(new Event("input")) }
    const { model } = [...Bokeh.index.all_views()].find((view) => view.model.type === "Slider" && view.model.title === name)
    return { last: model.end, set: (value) => (model.value = value) }
  }

  /** Calls back when a plot is painted after its data changed. */
  function onPaint(callback) {
    for (const canvas of spaces.keys()) spaces.set(canvas, callback)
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

  /** Milliseconds between paints, while something is moved on every screen frame. */
  async function gap(move, ms) {
    const counts = new Map()
    onPaint((view) => counts.set(view, (counts.get(view) ?? 0) + 1))
    const start = performance.now()
    for (let i = 0; performance.now() - start < ms; i++) {
      move(i)
      await frame()
      await pause(0) // real input arrives between frames, not during one
    }
    const result = (performance.now() - start) / Math.max(...counts.values(), 1)
    await pause(100)
    return result
  }

  async function until(selector) {
    while (!document.querySelector(selector)) await pause(10)
    return performance.now()
  }

  /** The time from a click until the screen has been drawn with no figure still busy. */
  async function press(selector) {
    await pause(400)
    const start = performance.now()
    document.querySelector(selector).click()
    do await frame()
    while ([...document.querySelectorAll(".stage[aria-busy=true]")].some((each) => each.checkVisibility()))
    await pause(0)
    return performance.now() - start
  }

  window.probe = {
    shown,
    until,
    press,
    answer(text) {
      document.querySelector("[data-answer]").value = text
      return press("[data-action=check]")
    },
    async says(text) {
      while (!document.body.innerText.includes(text)) await pause(10)
    },
    ready: () => until(".screen.painted .stage[aria-busy=false]"),
    /** A served page has its example's table. */
    async tabled() {
      const isTable = ({ initiatorType, name }) => initiatorType === "fetch" && name.includes("/tables/")
      while (document.getElementById("lsqlab-socket") && !performance.getEntriesByType("resource").some(isTable)) await pause(10)
    },
    /** Where the first point that can be dragged is, if there is one. */
    handle() {
      const box = [...document.querySelectorAll("[data-handle]")].find((each) => each.checkVisibility())?.getBoundingClientRect()
      return box && [box.x + box.width / 2, box.y + box.height / 2]
    },
    engine: () => until("[data-engine=up]"),
    connected: () => document.getElementById("lsqlab-socket") && until("[data-socket=open]"),
    slide(name, count = 9) {
      const { last, set } = slider(name)
      const [low, high] = [Math.ceil(last * 0.25), last]
      return latency((i) => set(low + ((i * 7) % (high - low + 1) || i % 2)), count, 100)
    },
    sweep(name, ms) {
      const { last, set } = slider(name)
      return gap((i) => set(1 + Math.abs((i % (2 * last - 2)) - (last - 1))), ms)
    },
    async turn(ms) {
      const overlay = find("[data-plot]:not([hidden]) .turn")
      overlay.setPointerCapture = () => {} // there is no real pointer to capture
      const send = (type, clientX) => overlay.dispatchEvent(new PointerEvent(type, { clientX, isPrimary: true, pointerType: "mouse", bubbles: true }))
      send("pointerdown", 0)
      const result = await gap((i) => send("pointermove", 4 * i), ms)
      send("pointerup", 0)
      return result
    },
  }
}
