/** The panel beside the plots: preset, controls, readouts, layers and actions. */

import { BUILDERS } from "lsqlab/page/controls.js"
import { button, h, same, setText } from "lsqlab/page/dom.js"
import { Readouts } from "lsqlab/page/numbers.js"

/** Moving an element drops its focus, so leave a list alone unless it changed. */
function arrange(parent, children) {
  const placed = [...parent.children]
  if (placed.length !== children.length || placed.some((child, i) => child !== children[i])) parent.replaceChildren(...children)
}

export class Side {
  /** @param {import("lsqlab/page/screen.js").Screen} screen */
  constructor(screen) {
    const { lesson } = (this.screen = screen)
    this.controls = Object.entries(lesson.controls)
      .filter(([, spec]) => spec.kind !== "points")
      .map(([name, spec]) => ({ name, spec, ...BUILDERS[spec.kind](name, spec, (value) => screen.set(name, value)) }))
    this.layers = Object.entries(lesson.layers).map(([name, { title, when, live }]) => {
      const input = h("input", { type: "checkbox", "data-layer": name, onchange: () => screen.toggle(name) })
      return { name, when, live, input, element: h("label.switch", {}, input, title) }
    })
    this.preset = h("select", { "data-control": "preset", onchange: () => screen.choose(this.preset.value) })
    this.source = h("p.source")
    this.main = h("div.main-controls")
    this.folded = h("div")
    this.readouts = new Readouts(lesson.readouts)
    this.pin = button("Pin", () => screen.pin(), { title: "Keep this fit as a ghost to compare with" })
    this.editing = h("div.actions", {}, button("Add point", () => screen.figure.addPoint()), button("Remove point", () => screen.figure.removePoint()))
    this.more = h("details.more", {}, h("summary", {}, "More controls"), this.folded, this.editing)
    this.element = h(
      "div.side",
      { role: "group", "aria-label": "Controls and readouts" },
      h("label.control.choice.preset", {}, h("b", {}, "Example"), this.preset),
      this.source,
      this.main,
      this.readouts.element,
      h("div.layers", {}, this.layers.map((layer) => layer.element)),
      h("div.actions", {}, button("Reset", () => screen.reset()), this.pin),
      this.more,
    )
  }

  /** Show only what the host can answer. `settled` is false while the hand is ahead of the frame. */
  show({ preset, values, frame, source }, scene, settled) {
    const { screen } = this
    const { lesson, host, holds } = screen
    const offered = screen.presets()
    if (!same(offered, this.offered))
      this.preset.replaceChildren(...offered.map((value) => h("option", { value }, lesson.presets[value].title)))
    this.offered = offered
    if (settled) this.preset.value = preset
    setText(this.source, source ?? "")

    const { tabulate, also = [] } = lesson.presets[preset]
    const inSight = host.complete ? [...tabulate, ...also] : tabulate
    const usable = this.controls.filter(({ spec }) => holds(spec.when))
    arrange(this.main, inSight.flatMap((name) => usable.find((control) => control.name === name)?.element ?? []))
    arrange(this.folded, usable.filter(({ name }) => host.complete && !inSight.includes(name)).map((c) => c.element))
    if (settled) for (const { name, show } of usable) show(values[name], scene.stops[name], frame.landmarks[name])

    this.editing.toggleAttribute("hidden", !screen.figure.canEdit)
    this.more.toggleAttribute("hidden", !this.folded.children.length && this.editing.hidden)
    this.pin.toggleAttribute("hidden", !screen.figure.canPin)
    this.pin.setAttribute("aria-pressed", Boolean(screen.pinned))
    for (const { name, when, live, input, element } of this.layers) {
      element.toggleAttribute("hidden", !holds(when) || Boolean(live && !host.complete))
      input.checked = screen.layers.has(name)
    }
    this.readouts.show(frame.readouts, holds)
  }
}
