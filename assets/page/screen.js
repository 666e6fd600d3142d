/** One lesson on screen. It holds the state, asks the host for frames and paints them. */

import { differences } from "lsqlab/page/address.js"
import { button, h, nearest, same, setText } from "lsqlab/page/dom.js"
import { Equations } from "lsqlab/page/numbers.js"
import { Side } from "lsqlab/page/side.js"
import { study } from "lsqlab/page/study.js"
import { Figure } from "lsqlab/plot/figure.js"
import { link } from "lsqlab/plot/linking.js"

const DATA_PRESET = "data"

export class Screen {
  /** @param {any} lesson its description @param {import("lsqlab/page/app.js").App} app */
  constructor(lesson, app) {
    Object.assign(this, { lesson, app, host: app.host, layers: new Set(), pinned: null })
    this.figure = new Figure(lesson, {
      set: (name, value) => this.set(name, value),
      scrub: (name, place) => this.scrub(name, place),
      choose: (point) => {
        this.chosen = point
        this.paint()
      },
      guess: () => {},
      notify: (sentence) => app.notify(sentence),
    })
    this.tabs = Object.entries(lesson.views).map(([name, { title }]) =>
      button(title, () => this.switchView(name), { "data-view": name }),
    )
    this.status = h("p.status", { role: "status" })
    this.equations = new Equations(lesson.equations)
    this.side = new Side(this)
    const tabs = this.tabs.length > 1 && h("div.tabs", { role: "group", "aria-label": "View" }, this.tabs)
    this.stage = h(
      "div.stage",
      {},
      h("div.heading", {}, h(app.settings.guest ? "h2" : "h1", {}, lesson.headline), tabs),
      h("div.plots", {}, this.figure.element),
      this.status,
      this.side.element,
      this.equations.element,
    )
    const showInFigure = (state) => app.go(state).then(() => this.stage.scrollIntoView({ block: "end" }))
    this.element = h("div.screen", { "data-lesson": lesson.name }, this.stage, study(lesson, showInFigure))
    link(this.element)
  }

  /** The presets on offer. The user's data come first, when there are any. */
  presets() {
    const names = Object.keys(this.lesson.presets)
    const builtIn = names.filter((name) => name !== DATA_PRESET)
    return this.app.data.choice && names.includes(DATA_PRESET) ? [DATA_PRESET, ...builtIn] : builtIn
  }

  /** @param {import("lsqlab/page/address.js").State} state */
  open({ preset = this.presets()[0], values = {}, view, layers }) {
    this.setLook(preset, view, layers)
    this.wanted = { preset, values: { ...values } }
    this.jumping = true
    return this.request()
  }

  setLook(preset, view, layers) {
    const usual = this.usualLook(preset)
    this.view = this.views(preset).includes(view) ? view : usual.view
    this.layers = new Set(layers ?? usual.layers)
  }

  /** The views that make sense for a preset. */
  views(preset) {
    const { views } = this.lesson
    const suited = Object.keys(views).filter((name) => views[name].presets?.includes(preset) ?? true)
    return suited.length ? suited : Object.keys(views)
  }

  usualLook(preset) {
    const { presets, layers } = this.lesson
    const on = Object.keys(layers).filter((name) => layers[name].on)
    return { view: presets[preset]?.view ?? this.views(preset)[0], layers: presets[preset]?.layers ?? on }
  }

  /** The state on show, as its differences from the preset. A user's own points never go into it. */
  get state() {
    const { preset, values } = this.shown
    const usual = this.usualLook(preset)
    const changed = differences(values, this.scene.usual, this.lesson.presets[preset].tabulate)
    for (const name in this.ownPoints) delete changed[name]
    const layers = [...this.layers].filter((name) => Object.hasOwn(this.lesson.layers, name)).sort()
    return {
      lesson: this.lesson.name,
      preset,
      values: changed,
      view: this.view === usual.view ? undefined : this.view,
      layers: same(layers, [...usual.layers].sort()) ? undefined : layers,
    }
  }

  /** The points controls' values, while they hold the user's data. */
  get ownPoints() {
    const values = this.shown?.preset === DATA_PRESET ? Object.entries(this.shown.values) : []
    return Object.fromEntries(values.filter(([name]) => this.lesson.controls[name].kind === "points"))
  }

  set(name, value) {
    if (same(this.wanted.values[name], value)) return this.busy || this.paint()
    this.wanted.values[name] = value
    this.app.notify("")
    this.request()
  }

  /** Move a slider to the stop nearest a value, or to a fraction of its length. */
  scrub(name, { value, fraction }) {
    const stops = this.scene.stops[name]
    const { tabulate } = this.lesson.presets[this.shown.preset]
    if (!this.holds(this.lesson.controls[name].when) || !(this.host.complete || tabulate.includes(name))) return
    this.set(name, stops[value === undefined ? Math.round(fraction * (stops.length - 1)) : nearest(stops, value)])
  }

  choose(preset) {
    this.app.go({ lesson: this.lesson.name, preset })
  }

  reset() {
    if (this.pinned) this.pin()
    this.app.reset()
  }

  switchView(name) {
    this.view = name
    this.request()
  }

  toggle(layer) {
    if (!this.layers.delete(layer)) this.layers.add(layer)
    this.paint()
  }

  pin() {
    this.pinned = this.pinned ? null : this.shown.frame
    this.paint()
  }

  /** Whether every word of a condition names the view, the preset, a layer that is on or a control's value. */
  holds = (condition) =>
    (condition?.split(" ") ?? []).every((term) => {
      const names = term.replace("!", "").split("|")
      const { preset, values } = this.shown
      const found = names.some((word) => {
        const [name, value = "true"] = word.split("=")
        const layerOn = this.layers.has(name) && (this.host.complete || !this.lesson.layers[name]?.live)
        return name === this.view || name === preset || layerOn || String(values[name]) === value
      })
      return found !== term.startsWith("!")
    })

  /** The part of a request that says what to compute. */
  get subject() {
    return { lesson: this.lesson.name, ...this.wanted, data: this.app.data.choice }
  }

  /** One request is in flight at a time, and only the newest state waits behind it. */
  request() {
    this.stale = true
    return (this.busy ??= this.exchange())
  }

  async exchange() {
    this.stage.setAttribute("aria-busy", "true")
    while (this.stale) {
      this.stale = false
      const marks = this.figure.marks(this.view)
      const reply = await this.app.ask({ op: "frame", ...this.subject, scene: this.scene?.key, marks })
      if (reply.error) this.recover(reply.error)
      else this.accept(reply)
    }
    this.busy = null
    await this.figure.ready
    if (!this.busy) this.stage.setAttribute("aria-busy", "false")
  }

  /** Say what was wrong, then go back to the last good state, or on to a simpler one. */
  recover(sentence) {
    this.app.notify(sentence)
    if (this.stale) return
    const { preset, values = {} } = this.wanted
    const last = this.shown && { preset: this.shown.preset, values: { ...this.shown.values } }
    const builtIn = this.presets().find((name) => name !== DATA_PRESET)
    if (last && !this.retreated && !same(last, this.wanted)) this.wanted = last
    else if (Object.keys(values).length && this.presets().includes(preset)) this.wanted = { preset, values: {} }
    else if (preset !== builtIn) this.wanted = { preset: builtIn, values: {} }
    else return
    if (!this.views(this.wanted.preset).includes(this.view)) this.view = this.usualLook(this.wanted.preset).view
    this.stale = this.retreated = true
  }

  accept(reply) {
    if (reply.scene) {
      if (this.pinned && !same(reply.scene.panes, this.scene.panes)) this.pin()
      this.scene = reply.scene
      this.equations.forgetWidths()
    }
    if (reply.notice) this.app.notify(reply.notice)
    if (!this.stale) this.wanted = { preset: reply.preset, values: { ...reply.values } }
    this.shown = reply
    this.retreated = false
    this.paint()
  }

  /** The state that Python holds, with every mark. A request in flight will bring a newer state, and wins. */
  pushed(reply) {
    if (this.busy) return
    if (reply.error) return this.app.notify(reply.error)
    if (reply.preset !== this.shown?.preset) this.setLook(reply.preset)
    this.accept(reply)
  }

  paint() {
    const { frame } = this.shown
    for (const tab of this.tabs) tab.setAttribute("aria-pressed", tab.dataset.view === this.view)
    const views = this.views(this.shown.preset)
    for (const tab of this.tabs) tab.toggleAttribute("hidden", views.length < 2 || !views.includes(tab.dataset.view))
    const { lesson, host, holds, pinned, chosen } = this
    this.figure.show({
      view: this.view,
      panes: this.scene.panes,
      frame,
      pinned,
      values: this.shown.values,
      wanted: this.wanted.values,
      holds,
      theme: this.app.root.dataset.theme,
      chosen,
      draggable: (name) => holds(lesson.controls[name].when) && (host.complete || lesson.presets[this.shown.preset].tabulate.includes(name)),
      editable: host.complete && !Object.values(this.scene.usual).some((value) => Array.isArray(value) && !value.length),
      motion: this.jumping ? "jump" : "hand",
    })
    this.jumping = false
    this.side.show(this.shown, this.scene, !this.stale)
    this.equations.show(frame.readouts, this.holds)
    setText(this.status, frame.status)
    this.element.classList.toggle("painted", true)
    this.app.painted(this)
  }
}
