/** The panel beside the plots: example, controls, readouts, layers and actions. */

import { BUILDERS } from "lsqlab/page/controls.js"
import { arrange, button, h, same, setText } from "lsqlab/page/dom.js"
import { DATA_PRESET, lookOf } from "lsqlab/page/figure_state.js"
import { Readouts } from "lsqlab/page/numbers.js"
import { t } from "lsqlab/page/say.js"

export class Side {
  /** @param {import("lsqlab/page/screen.js").Screen} screen */
  constructor(screen) {
    const { lesson, app, figure } = screen
    const { store, router } = app
    this.screen = screen
    this.controls = Object.entries(lesson.controls)
      .filter(([, spec]) => spec.kind !== "points")
      .map(([name, spec]) => ({
        name,
        spec,
        ...BUILDERS[spec.kind](name, spec, (value, gesture) => screen.set(name, value, gesture)),
      }))
    this.layers = Object.entries(lesson.layers).map(([name, { title, when, live }]) => {
      const toggle = () => {
        const others = lookOf(app.state, lesson).layers.filter((layer) => layer !== name)
        store.change({ layers: input.checked ? [...others, name] : others }, { edit: true })
      }
      const input = h("input", { type: "checkbox", "data-layer": name, onchange: toggle })
      return { name, when, live, input, element: h("label.switch", {}, input, title) }
    })
    const choose = () => {
      const { plots, controls, readouts, number } = app.state
      router.show({ lesson: lesson.name, preset: this.preset.value, ...(!number && { plots, controls, readouts }) })
    }
    this.preset = h("select", { "data-control": "preset", onchange: choose })
    this.example = h("label.control.choice.preset", {}, h("span.name", {}, t`Example`), this.preset)
    this.offered = []
    this.source = h("p.source")
    this.main = h("div.main-controls")
    this.folded = h("div.folded")
    this.readouts = new Readouts(lesson.readouts)
    this.pin = button(t`Pin`, () => app.frames.togglePin(), { title: t`Keep this fit as a ghost to compare with` })
    this.undo = button(t`Undo`, () => store.undo(), { "data-action": "undo", title: t`Ctrl-Z or ⌘-Z` })
    this.redo = button(t`Redo`, () => store.redo(), { "data-action": "redo", title: t`Shift with Ctrl-Z or ⌘-Z` })
    this.editing = h(
      "div.actions",
      {},
      button(t`Add point`, () => figure.addPoint()),
      button(t`Remove point`, () => figure.removePoint()),
    )
    this.more = h("details.more", {}, h("summary", {}, t`More controls`), this.readouts.further, this.folded, this.editing)
    this.extras = h(
      "div.extras",
      {},
      h(
        "div.layers",
        {},
        this.layers.map((layer) => layer.element),
      ),
      h(
        "div.actions",
        {},
        button(t`Reset`, () => router.reset()),
        this.undo,
        this.redo,
        this.pin,
      ),
      this.more,
    )
    const parts = [this.example, this.source, this.main, this.readouts.element, this.extras]
    this.element = h("div.side", { role: "group", "aria-label": t`Controls and readouts` }, parts)
  }

  /** Show only what the host can answer. `wanted` may be ahead of the frame, while a hand moves. */
  show(state, { scene, source }, { frame, holds, layers, hiding }, wanted) {
    const { screen } = this
    const { lesson, app, figure } = screen
    // An example that is there to be typed into is of no use in a plain export.
    const isTyped = (name) => lesson.presets[name].also.some((control) => lesson.controls[control].kind === "matrix")
    const suits = (name) => app.host.complete || name === state.preset || !isTyped(name)
    const builtIn = Object.keys(lesson.presets).filter((name) => name !== DATA_PRESET && suits(name))
    const offered = state.data && DATA_PRESET in lesson.presets ? [DATA_PRESET, ...builtIn] : builtIn
    if (!same(offered, this.offered))
      this.preset.replaceChildren(...offered.map((value) => h("option", { value }, lesson.presets[value].title)))
    this.offered = offered
    if (this.preset.value !== state.preset) this.preset.value = state.preset
    this.example.toggleAttribute("hidden", state.controls?.includes("preset") === false)
    this.example.classList.toggle("asked-for", Boolean(state.controls))
    setText(this.source, source ?? "")

    const { tabulate, also } = lesson.presets[state.preset]
    const inSight = state.controls ?? [...tabulate, ...also]
    const usable = this.controls.filter(({ name, spec }) => holds(spec.when) && screen.movable(name))
    arrange(
      this.main,
      [...new Set(inSight)].flatMap((name) => usable.find((control) => control.name === name)?.element ?? []),
    )
    arrange(
      this.folded,
      usable.filter(({ name }) => !inSight.includes(name)).map((control) => control.element),
    )
    for (const { name, show } of usable)
      show(wanted[name], { stops: scene.stops[name], landmarks: frame.landmarks[name], draft: state.drafts[name] })

    for (const { name, when, live, input, element } of this.layers) {
      element.toggleAttribute("hidden", !holds(when) || Boolean(state.controls) || (live && !app.host.complete))
      input.checked = layers.includes(name)
    }
    const asking = hiding || Boolean(app.course.current(state)?.answer)
    const further = this.readouts.show(frame.readouts, holds, state.readouts, asking)
    this.editing.toggleAttribute("hidden", !figure.canEdit)
    this.more.toggleAttribute("hidden", !further && !this.folded.children.length && this.editing.hidden)
    this.pin.toggleAttribute("hidden", !figure.canPin)
    if (this.pin.ariaPressed !== String(Boolean(state.pinned)))
      this.pin.setAttribute("aria-pressed", String(Boolean(state.pinned)))
    // A disabled button would drop the keyboard's focus.
    for (const [element, states] of [
      [this.undo, app.store.historyOf().past],
      [this.redo, app.store.historyOf().future],
    ])
      if (element.ariaDisabled !== String(!states.length)) element.setAttribute("aria-disabled", String(!states.length))
  }
}
