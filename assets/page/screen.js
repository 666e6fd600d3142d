/** One lesson on screen: paints a state and its frame, and turns what the user does into changes of the state. */

import { button, h, nearest, setText } from "lsqlab/page/dom.js"
import { lookOf, valuesOf } from "lsqlab/page/figure_state.js"
import { Equations } from "lsqlab/page/numbers.js"
import { t } from "lsqlab/page/say.js"
import { Side } from "lsqlab/page/side.js"
import { visibilityOf } from "lsqlab/page/visibility.js"
import { build } from "lsqlab/page/words.js"
import { Figure } from "lsqlab/plot/figure.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

export class Screen {
  /** @param {Protocol.Lesson} lesson @param {import("lsqlab/page/app.js").App} app */
  constructor(lesson, app) {
    const { store } = app
    this.lesson = lesson
    this.app = app
    this.figure = new Figure(lesson, {
      set: (name, value, gesture) => this.set(name, value, gesture),
      scrub: (name, { value }, gesture) => {
        const stops = app.frames.shown()?.scene.stops[name]
        if (stops && this.movable(name)) this.set(name, stops[nearest(stops, value)], gesture)
      },
      tilt: (tilt, gesture) => store.change({ tilt }, { edit: true, gesture, camera: true }),
      choose: (chosen) => store.change({ chosen }, { gesture: "choosing" }),
      guess: (guess, gesture) => store.change({ guess }, { edit: true, gesture }),
      notify: (sentence) => app.notify(sentence),
    })
    this.tabs = Object.entries(lesson.views).map(([view, { title }]) =>
      button(title, () => store.change({ view }, { edit: true }), { "data-view": view }),
    )
    this.title = h(app.settings.guest ? "h2" : "h1")
    this.titled = undefined
    this.status = h("p.status", { role: "status" })
    this.equations = new Equations(lesson.equations)
    this.side = new Side(this)
    this.reveal = button(t`Reveal`, () => store.change({ revealed: true }), { "data-action": "reveal", class: "primary reveal" })
    const heading = h("div.heading", {}, this.title, h("div.tabs", { role: "group", "aria-label": t`View` }, this.tabs))
    this.plotsBox = h("div.plots", {}, this.figure.element, this.reveal)
    this.stage = h(
      "div.stage",
      { "aria-busy": "true" },
      heading,
      this.plotsBox,
      this.status,
      this.side.element,
      this.equations.element,
    )
    this.element = h("div.screen", { "data-lesson": lesson.name }, this.stage)
    this.scene = undefined
    this.place = ""
  }

  /** @param {any[] | undefined} title a slide's own, in place of the lesson's @param {boolean} brief whether words stand beside the figure */
  head(title, brief) {
    this.element.classList.toggle("brief", brief)
    const words = title?.length ? title : this.lesson.headline
    if (words !== this.titled) this.title.replaceChildren(...build([words].flat()))
    this.titled = words
  }

  /** The plots that the state names, if it names any that exist. @param {State} state */
  plots({ plots }) {
    const known = plots?.filter((name) => Object.hasOwn(this.lesson.plots, name))
    return known?.length ? known : null
  }

  /** The marks to ask for: none that belongs only to a layer that is off. @param {State} state */
  marks(state) {
    const { view, layers } = lookOf(state, this.lesson)
    const off = Object.keys(this.lesson.layers).filter((name) => !layers.includes(name))
    return this.figure.marks(view, this.plots(state), off)
  }

  /** Whether the user may move a control now: the host can answer for it, and the step leaves it to them. */
  movable(name) {
    const { state, host, frames, course } = this.app
    const step = course.current(state)
    if (this.lesson.controls[name].camera) return true
    if (step?.answer && step.varied.includes(name)) return false
    const handle = this.lesson.controls[name].kind === "points"
    const offered = !state.controls || state.controls.includes(name) || (handle && !step?.answer)
    return offered && (host.complete || Boolean(frames.shown()?.free?.includes(name)))
  }

  set(name, value, gesture) {
    const { state, store } = this.app
    const camera = Boolean(gesture && this.lesson.controls[name].camera)
    const drafts = Object.fromEntries(Object.entries(state.drafts).filter(([other]) => other !== name))
    store.change({ values: { ...state.values, [name]: value }, drafts }, { edit: true, gesture, camera })
  }

  /** @param {State} state @param {any} shown the host's reply */
  paint(state, shown) {
    const { app, lesson } = this
    const { scene, values } = shown
    const step = app.course.current(state)
    const sight = visibilityOf(state, lesson, shown, app.host.complete)
    const plots = this.plots(state)
    const guessed = state.guess && app.answersOf(state).variant(step).guess
    const asked = Object.entries(valuesOf(state, lesson)).filter(([name, value]) => typeof value === typeof values[name])
    const wanted = { ...scene.usual, ...Object.fromEntries(asked) }
    const draggable = (name) => sight.holds(lesson.controls[name].when) && this.movable(name) && scene.usual[name]?.length !== 0
    this.figure.show({
      ...sight,
      plots,
      panes: scene.panes,
      pinned: state.pinned && app.frames.pins.get(state.pinned)?.frame,
      tilt: state.tilt,
      values,
      wanted,
      theme: app.root.dataset.theme,
      chosen: state.chosen,
      draggable,
      editable: app.host.complete,
      motion: this.element.classList.contains("painted") ? app.motion : "rest",
      guess: guessed ? { ...guessed, at: state.guess, locked: state.revealed } : null,
    })
    const { views } = lookOf(state, lesson).usual
    for (const tab of this.tabs) {
      tab.toggleAttribute("hidden", Boolean(plots) || views.length < 2 || !views.includes(tab.dataset.view))
      if (tab.ariaPressed !== String(tab.dataset.view === sight.view))
        tab.setAttribute("aria-pressed", String(tab.dataset.view === sight.view))
    }
    if (scene !== this.scene) this.equations.forgetWidths()
    this.scene = scene
    this.side.show(state, shown, sight, wanted)
    this.equations.show(sight.frame.readouts, (when) => !plots && sight.holds(when))
    setText(this.status, shown.frame.status)
    this.equations.element.classList.toggle("covered", Boolean(shown.frame.status))
    this.reveal.toggleAttribute("hidden", !sight.hiding || Boolean(step?.answer) || state.present)
    this.element.classList.toggle("painted", true)
    const place = [state.list, state.number, state.preset, sight.view, state.present, state.embed].join()
    if (place !== this.place) this.shareFirstScreen()
    this.place = place
  }

  /**
   * On a phone the plots get the height that the rest of the first screen leaves: the heading, the main controls,
   * a status, the readouts and the caption bar. It is not measured again after an edit, so nothing moves under the hand.
   */
  shareFirstScreen() {
    const { bar, element: page } = this.app.shell
    if (getComputedStyle(this.side.element).display !== "contents") return
    const bottom = (element) => element.getBoundingClientRect().bottom
    const end = Math.max(...[this.plotsBox, this.side.main, this.status, this.side.readouts.element].map(bottom))
    const taken = end - page.getBoundingClientRect().top - this.plotsBox.offsetHeight + bar.element.offsetHeight
    this.plotsBox.style.setProperty("--taken", `${Math.ceil(taken)}px`)
  }
}
