/** Getting about: the state that an address, a step, a lesson or a click of the clicker leads to, and back to its address. */

import { figureIn, fragment, impliedPreset, shareable, tiltAndPinIn, tiltAndPinKeys } from "lsqlab/page/address.js"
import { same } from "lsqlab/page/dom.js"
import { DATA_PRESET, differences, LISTS, lookOf, UNTOUCHED, valuesOf } from "lsqlab/page/state.js"
import { dropDraft, fixedBy, keepDraft, startOf } from "lsqlab/study/question_state.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

const flag = (on) => (on ? 1 : null)

export class Router {
  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    this.app = app
    this.library = app.library
    this.queue = Promise.resolve()
    /** How each lesson was left. @type {Map<string, State>} */
    this.left = new Map()
  }

  get state() {
    return this.app.state
  }

  /** @param {State} state @returns {any[]} the steps of its list */
  steps({ list, lesson } = this.state) {
    const holder = { slides: () => this.app.settings.lecture, steps: () => this.library.lesson(lesson) }[list]
    return (holder ? holder() : this.library.peek(list, lesson))?.steps ?? []
  }

  /** @param {State} state */
  current(state = this.state) {
    return this.steps(state)[state.number - 1]
  }

  /**
   * Go where `find` leads. Moves are made in turn, so a quick clicker loses none while a lesson loads.
   * @param {() => Promise<Partial<State> | undefined>} find @param {import("lsqlab/page/state.js").How} how
   */
  go(find, how = { edit: true }) {
    this.app.wait(1)
    return (this.queue = this.queue
      .then(find)
      .then((patch) => patch && this.app.store.change(patch, how))
      .catch((error) => {
        if (error.name !== "Error") reportError(error) // a fault of ours, and not a host's sentence
        this.app.notify(error.message)
      })
      .then(() => this.app.wait(-1)))
  }

  /** A lesson's figure at its opening, or at a preset's own values. @returns {Promise<Partial<State>>} */
  async opening(name, preset = undefined, { data, embed } = this.state) {
    const { presets } = await this.library.load("describe", name)
    const given = this.app.settings.opening?.state
    const own = data && DATA_PRESET in presets && !(embed && data.upload) ? DATA_PRESET : undefined
    if (given?.lesson === name && (preset ?? (data?.upload && own) ?? given.preset) === given.preset)
      return { ...UNTOUCHED, ...given }
    return { ...UNTOUCHED, lesson: name, preset: preset ?? own ?? Object.keys(presets).find((each) => each !== DATA_PRESET) }
  }

  /** The list that runs under a figure. */
  get listed() {
    return /** @type {State["list"]} */ (this.app.settings.lecture ? "slides" : "steps")
  }

  /** @param {State["list"]} list @returns {Promise<Partial<State>>} step `number` of it, or the opening if it has no such step */
  async at(list, lesson, number, base = this.state) {
    if (list === "article" || list === "contents") await this.library.load(list, lesson)
    const opening = await this.opening(lesson, undefined, base)
    const step = this.steps({ ...base, list, lesson })[number - 1]
    if (!step) return { ...opening, list, number: 0 }
    const place = { list, number, slide: list === "slides" ? number : base.slide }
    if (!step.state) return { ...opening, ...place }
    await this.library.load("describe", step.state.lesson)
    const begun = startOf(step, this.app.answersOf({ ...base, list, lesson }))
    const data = step.roles && base.data ? { data: { ...base.data, roles: step.roles, points: undefined } } : {}
    return { ...UNTOUCHED, ...step.state, ...place, ...begun, ...data }
  }

  /** What a question fixes in any state that is on it, wherever that state came from. @param {State} state @returns {Partial<State>} */
  answered(state) {
    const step = this.current(state)
    return step?.answer ? fixedBy(step, this.app.answersOf(state), state) : {}
  }

  /** @param {URLSearchParams} keys @returns {Promise<Partial<State>>} */
  async linked(keys, data = this.state.data) {
    const { lecture, home, first, catalog } = this.app.settings
    const mode = {
      theme: ["light", "dark"].find((theme) => theme === keys.get("theme")) ?? null,
      embed: keys.get("embed") === "1",
      present: keys.get("present") === "1",
      read: keys.get("read") === "1",
    }
    const base = { ...this.state, ...mode, data }
    let name = keys.get("lesson")
    if (name && !catalog.some((lesson) => lesson.name === name)) {
      this.app.notify(`There is no lesson called “${name.slice(0, 40)}” here.`, true)
      name = first
    }
    // A lesson may have a control called `slide`. A lecture's place is then the last of two, or stands with no lesson.
    const slides = keys.getAll("slide")
    const isControl = slides.length === 1 && name && "slide" in (await this.library.load("describe", name)).controls
    const slide = slides.length && !isControl ? Number(slides.pop()) : Number(name === null && home === "lecture")
    if (!slides.length) keys.delete("slide")
    const lectured = lecture?.steps[slide - 1]
    const onSlide = lectured && (!name || name === (lectured.state?.lesson ?? name))
    const lesson = name || (onSlide && lectured.state?.lesson) || first
    const unsaid = [...keys.keys()].every((key) => key === "theme" || key === "lesson")
    const figure = unsaid ? { values: {} } : figureIn(keys, await this.library.load("describe", lesson))
    const meant = mode.embed || mode.present || mode.read || keys.has("step") || !same(figure, { values: {} })
    if (catalog.length > 1 && (name === "" || (name === null && home === "contents" && !meant)))
      return { ...(await this.contents(base)), ...mode, read: false }

    // Values with no preset were written for the lesson's own example, and not for a file that this visitor has loaded.
    if (data?.upload && Object.keys(figure.values).length && !keys.has("preset") && !onSlide) base.data = null
    let place
    if (onSlide) place = await this.at("slides", lesson, slide, base)
    else if (mode.read) place = await this.at("article", lesson, Number(keys.get("at") ?? 1), base)
    else
      place = {
        ...(await this.at("steps", lesson, Number(keys.get("step")), base)),
        ...(lecture && { list: this.listed, number: 0 }),
      }
    // An address that names a preset says all that differs from it.
    const start = keys.has("preset") ? { ...place, ...UNTOUCHED, guess: place.guess, revealed: place.revealed } : place
    const revealed = start.revealed || keys.get("reveal") === "1"
    const described = await this.library.load("describe", lesson)
    const preset = figure.preset ?? (start.number ? undefined : impliedPreset(keys, described)) ?? start.preset
    const values = { ...(preset === start.preset && start.values), ...figure.values }
    const asked = { ...start, ...figure, preset, values, ...tiltAndPinIn(keys, described), ...mode, revealed }
    return { ...asked, ...this.answered({ ...base, ...asked }) }
  }

  /** @returns {Promise<Partial<State>>} */
  async contents(base = this.state) {
    const { steps } = await this.library.load("contents")
    return { ...(await this.at("contents", steps[0].state.lesson, 1, base)), read: false }
  }

  /** Whether the figure has been moved from where its step put it. @param {State} state */
  leftBehind(state = this.state) {
    const step = this.current(state)
    if (!step?.state) return false
    if (step.state.lesson !== state.lesson || step.state.preset !== state.preset) return true
    const { values } = this.app.answersOf(state).variant(step)
    const { usual = {}, adopted = {} } = this.app.frames.known(state)
    const lesson = this.library.lesson(state.lesson)
    const [{ controls }, now] = [lesson, valuesOf(state, lesson)]
    const moved = (name) =>
      !controls[name].camera && !(name in adopted) && !same(now[name] ?? usual[name], values[name] ?? usual[name])
    const look = ({ view = null, layers = null }) => {
      const shown = lookOf({ ...state, view, layers }, lesson)
      return [shown.view, [...shown.layers].sort()]
    }
    return Object.keys(controls).some(moved) || !same(look(state), look(step.state))
  }

  /** The figure's keys, as an address or a step gives them. @param {State} state */
  figureKeys(state) {
    const lesson = this.library.lesson(state.lesson)
    const { usual, view, layers } = lookOf(state, lesson)
    const known = this.app.frames.known(state).usual ?? {}
    const on = layers.filter((name) => Object.hasOwn(lesson.layers, name)).sort()
    const tabulated = Object.fromEntries(usual.tabulate.filter((name) => name in known).map((name) => [name, known[name]]))
    return {
      preset: state.preset,
      values: differences({ ...tabulated, ...state.values }, known, usual.tabulate),
      view: view === usual.view ? null : view,
      ...Object.fromEntries(LISTS.map((key) => [key, state[key]])),
      layers: same(on, [...usual.layers].sort()) ? null : on,
    }
  }

  /** @param {State} state */
  address(state) {
    const { list, number, lesson, theme } = state
    if (list === "contents") return fragment({ lesson: this.app.settings.home === "contents" ? null : "", theme })
    const step = this.current(state)
    const place = {
      [{ steps: "step", slides: "slide", article: "at" }[list]]: number > Number(list === "article") ? number : null,
    }
    const revealed = flag(state.revealed && state.hide?.length && !step?.answer)
    const mode = {
      read: flag(state.read),
      ...place,
      reveal: revealed,
      theme,
      present: flag(state.present),
      embed: flag(state.embed),
    }
    if (step && !step.state) return fragment(mode)
    const named = { lesson: step && list === "slides" ? null : lesson }
    const described = this.library.lesson(lesson)
    const { controls } = described
    const extras = tiltAndPinKeys(state, described)
    const { preset, values, ...look } = this.figureKeys(state)
    const cameras = (own) => Object.keys(controls).map((name) => controls[name].camera && own[name])
    const asSet = step && !this.leftBehind(state) && same(cameras(state.values), cameras(step.state.values))
    if (asSet && ["view", ...LISTS].every((key) => same(state[key], step.state[key] ?? null)))
      return fragment(named, extras, mode)
    return fragment(named, { preset }, shareable(preset, values, described), look, extras, mode)
  }

  /** @param {State} state */
  remember(state) {
    const step = this.current(state)
    if (step?.answer && step.state) keepDraft(step, this.app.answersOf(state), state)
    if (!state.read && state.list !== "contents" && this.current(state)?.state !== null) this.left.set(state.lesson, state)
  }

  /** Open a lesson. Its figure comes back as it was left, unless other data have been loaded since. That is no edit to undo. */
  visit(name, read = this.state.read) {
    return this.go(async () => {
      const { catalog } = this.app.settings
      if (read && catalog.find((lesson) => lesson.name === name).hasArticle)
        return { ...(await this.at("article", name, 1)), read }
      const { data, theme, embed, present, slide } = this.state
      const left = this.left.get(name)
      if (!left || left.data?.key !== data?.key)
        return { ...(await this.opening(name)), list: this.listed, number: 0, read: false }
      const number = left.list === "slides" && left.number !== slide ? 0 : left.number
      const again = { ...left, number, data, theme, embed, present, slide }
      return { ...again, ...this.answered(again) }
    }, {})
  }

  /** Lay the same things out as an article, or as a figure. @param {boolean} read @param {boolean} practise */
  layOut(read, practise = false) {
    const { list, lesson, number } = this.state
    if (list === "slides" && (number || !read)) return this.go(async () => ({ read }))
    if (!read) return this.visit(lesson, false)
    return this.go(async () => {
      const { practice } = await this.library.load("article", lesson)
      return { ...(await this.at("article", lesson, practise ? practice : 1)), read }
    })
  }

  /** @param {number} number @param {import("lsqlab/page/state.js").How} [how] */
  step(number, how = undefined) {
    return this.go(() => this.at(this.state.list, this.state.lesson, number), how)
  }

  /** Show a state, such as a glossary's or a preset's, outside any step. */
  show({ lesson, preset = undefined, ...rest }) {
    return this.go(async () => ({ ...(await this.opening(lesson, preset)), ...rest, list: this.listed, number: 0, read: false }))
  }

  /** Back to the step's own state in a lecture or an article, or else to the example's. */
  reset() {
    return this.go(async () => {
      const { list, lesson, preset, number, data, plots, controls, readouts } = this.state
      const cleared = { pinned: null, data: data && preset === DATA_PRESET ? { ...data, points: undefined } : data }
      if (this.current()?.answer) dropDraft(this.current(), this.app.answersOf())
      if (number && list !== "steps") return { ...cleared, ...(await this.at(list, lesson, number)) }
      return { ...cleared, ...(await this.opening(lesson, preset)), number: 0, ...(!number && { plots, controls, readouts }) }
    })
  }

  /** The lesson before or after this one, which the steps run on into. */
  neighbour(offset, { list, lesson, embed } = this.state) {
    const { catalog } = this.app.settings
    return list === "slides" || embed ? undefined : catalog[catalog.findIndex(({ name }) => name === lesson) + offset]?.name
  }

  /** What one click on, or back, does within the present step. A student's question waits for their answer. */
  withinStep(move, state = this.state) {
    const step = this.current(state)
    const { lines, revealed, hide, present } = state
    const ours = !step?.answer || (present && this.app.answersOf(state) !== this.app.homework)
    const reveals = ours && Boolean(hide?.length || step?.answer || step?.explain.length)
    if (move > 0 && lines < (step?.derivation.length ?? 0)) return { lines: lines + 1 }
    if (reveals && revealed !== move > 0 && !(step?.answer && this.app.answersOf(state).done(step))) return { revealed: move > 0 }
    return move < 0 && lines > 1 ? { lines: lines - 1 } : undefined
  }

  /** One click on or back. Going back arrives at the end of the step before. A lecture picks up after a detour. */
  advance(move) {
    return this.go(async () => {
      const { list, lesson, number, slide } = this.state
      const within = this.withinStep(move)
      if (within) return this.noteAnswerShown(within)
      const next = list === "slides" && !number ? Math.min(slide + Math.max(move, 0), this.steps().length) : number + move
      const other = this.neighbour(move)
      let place
      if (this.steps()[next - 1] || (next === 0 && list === "steps")) place = await this.at(list, lesson, next)
      else if (other) place = await this.at(list, other, move > 0 ? 0 : (await this.library.load("describe", other)).steps.length)
      for (let more = place; more && move < 0; more = this.withinStep(1, { ...this.state, ...place }))
        place = { ...place, ...more }
      return place && this.noteAnswerShown(place)
    })
  }

  /** An answer that the clicker shows counts as seen in this browser's homework. @param {Partial<State>} patch */
  noteAnswerShown(patch) {
    const state = { ...this.state, ...patch }
    const step = this.current(state)
    if (state.list === "slides" && state.revealed && step?.answer) this.app.homework.enter(step, { seen: true })
    return patch
  }
}
