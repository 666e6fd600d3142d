/** The page that every delivery shares: navigation, steps, the address and the theme. */

import { Address, fragment, readState } from "lsqlab/page/address.js"
import { OwnData } from "lsqlab/page/data.js"
import { button, h } from "lsqlab/page/dom.js"
import { Nav } from "lsqlab/page/nav.js"
import { presenter } from "lsqlab/page/presenter.js"
import { Screen } from "lsqlab/page/screen.js"
import { shareMenu } from "lsqlab/page/share.js"
import { StepBar } from "lsqlab/page/steps.js"
import { carry, collect, recall, remember } from "lsqlab/page/storage.js"

/**
 * What answers the page: the server, a table of frames, or the engine.
 * @typedef {object} Host
 * @property {(request: object) => Promise<any>} ask always resolves: to an answer, or to {error: a sentence}
 * @property {boolean} complete whether it answers for every control, or only the tabulated ones
 * @property {string} [privacy] where a user's data go
 */

export class App {
  /** @param {HTMLElement} parent @param {Host} host @param {any} settings from viz/page/bundle.py */
  constructor(parent, host, settings) {
    Object.assign(this, { host, settings, screens: new Map(), stepNumber: 0, slide: 0, turn: 0 })
    this.here = settings.catalog.filter((lesson) => !lesson.href)
    this.data = new OwnData(this, settings.data)
    this.element = h(settings.guest ? "div.app.guest" : "div.app")
    this.nav = new Nav(settings.catalog, (name) => this.visit(name))
    this.bar = new StepBar((number) => this.step(number), (move) => this.advance(move))
    this.notice = h("span", { role: "alert" })
    this.body = h(settings.guest ? "div" : "main")
    this.dataButton = button("Your data", () => this.data.open())
    this.presenter = presenter(this)
    const theme = button("◐", () => this.flipTheme(), { "aria-label": "Switch between light and dark" })
    const tools = h("div.tools", {}, this.dataButton, shareMenu(this), this.presenter.enter, theme)
    const top = h(settings.guest ? "div.top" : "header.top", {}, h("span.brand", {}, "lsq", h("b", {}, "lab")), this.nav.element, tools)
    const dismiss = button("×", () => this.notify(""), { "aria-label": "Dismiss" })
    this.element.append(top, h("div.notice", {}, this.notice, dismiss), this.body, this.presenter.leave)
    this.root = h("div.lsqlab", {}, h("style", {}, settings.styles), this.element)
    parent.append(this.root)

    this.dark = matchMedia("(prefers-color-scheme: dark)")
    this.dark.addEventListener("change", () => this.applyTheme())
    this.element.addEventListener("dragover", (event) => event.preventDefault())
    this.element.addEventListener("drop", (event) => this.dropped(event))
  }

  async start() {
    const [{ name }] = this.here
    if (!this.settings.guest) {
      const carried = await collect()
      if (carried) this.data.loaded = carried.data
      this.address = new Address((keys) => this.follow(keys))
      await this.follow(this.address.keys)
      return carried?.state && this.screen.open(carried.state)
    }
    this.applyTheme()
    const screen = await this.enter(name)
    screen?.pushed(await this.ask({ op: "frame", lesson: name }))
  }

  /** Load another page, or with no address this one again, taking the user's data along. */
  async leave(address) {
    const { screen, data } = this
    const state = !address && screen?.shown?.preset === "data" ? { ...screen.state, values: screen.shown.values } : undefined
    if (data.loaded) await carry({ data: data.loaded, state })
    if (address) location.assign(address)
    else location.reload()
  }

  /** The address of a lesson that is on another page of this site. */
  pageOf(name) {
    return this.settings.catalog.find((lesson) => lesson.name === name)?.href
  }

  /** Ask the host, and send the user's file again if the host has lost it. */
  async ask(request) {
    const reply = await this.host.ask(request)
    return reply.resend && (await this.data.resend()) ? this.host.ask(request) : reply
  }

  notify(sentence) {
    if (this.notice.textContent !== sentence) this.notice.textContent = sentence
  }

  async follow(keys) {
    this.notify("")
    this.embedded = keys.get("embed") === "1"
    this.element.classList.toggle("embedded", this.embedded)
    this.presenter.set(keys.get("present") === "1")
    this.askedTheme = ["light", "dark"].find((theme) => theme === keys.get("theme"))
    this.applyTheme()

    const { lecture, opening } = this.settings
    const slide = keys.has("slide") || keys.has("lesson") || opening ? Number(keys.get("slide")) : 1
    const lectured = lecture?.steps[slide - 1]?.state
    let name = keys.get("lesson") ?? lectured?.lesson ?? opening?.lesson ?? this.here[0].name
    if (this.pageOf(name) && keys.has("lesson")) return location.replace(this.pageOf(name) + location.hash)
    if (!this.here.some((lesson) => lesson.name === name)) {
      if (keys.has("lesson")) this.notify(`There is no lesson called “${name.slice(0, 40)}” here.`)
      ;[{ name }] = this.here
    }
    const screen = await this.enter(name)
    if (!screen) return
    const number = Number(keys.get("step"))
    const stepped = screen.lesson.steps[number - 1]?.state
    const onSlide = lectured?.lesson === name
    this.showStep(onSlide ? slide : !lecture && stepped ? number : 0)
    const state = readState(keys, screen.lesson, (onSlide ? lectured : stepped) ?? this.opening(name))
    if (state.preset === "data" && screen.dataSeen === this.data.loaded) state.values = { ...screen.ownPoints, ...state.values }
    await screen.open(state)
  }

  /** Put a lesson's screen in place, building it on the first visit. Gives nothing if overtaken. */
  async enter(name) {
    const turn = ++this.turn
    if (!this.screens.has(name)) {
      const lesson = await this.host.ask({ op: "describe", lesson: name })
      if (lesson.error) return this.notify(lesson.error)
      if (!this.screens.has(name)) this.screens.set(name, new Screen(lesson, this))
    }
    if (turn !== this.turn) return
    const screen = this.screens.get(name)
    if (screen !== this.screen) {
      const focused = this.bar.element.querySelector(":focus")
      screen.stage.append(this.bar.element)
      this.body.replaceChildren((this.screen = screen).element)
      focused?.focus()
      this.nav.show(name)
      this.showStep(this.settings.lecture ? this.stepNumber : 0)
      if (this.address) document.title = `${screen.lesson.title} · ${this.settings.lecture?.title ?? "lsqlab"}`
    }
    return screen
  }

  /** @param {import("lsqlab/page/address.js").State} state */
  async go(state, stepNumber = 0) {
    this.notify("")
    if (this.pageOf(state.lesson)) return this.leave(this.pageOf(state.lesson) + fragment(state, { ...this.mode, [this.stepKey]: stepNumber }))
    this.stepNumber = stepNumber
    const screen = await this.enter(state.lesson)
    if (!screen) return
    this.showStep(stepNumber)
    await screen.open(state)
  }

  opening(name) {
    const { opening } = this.settings
    return opening?.lesson === name ? opening : { lesson: name }
  }

  /** Follow the navigation. A lesson comes back as it was left. */
  visit(name) {
    if (this.screen?.shown) this.address.write(this.fragment())
    if (this.pageOf(name)) return this.go({ lesson: name })
    this.address.write(`#lesson=${name}`, "pushState")
    const left = this.screens.get(name)
    const sameData = left?.shown && left.dataSeen === this.data.loaded
    return this.go(sameData ? { ...left.state, values: left.shown.values } : this.opening(name))
  }

  /** Show the data just loaded, in this lesson if it takes any. */
  showData() {
    const takers = this.here.filter((lesson) => lesson.takesData)
    const { name } = takers.find((lesson) => lesson.name === this.screen.lesson.name) ?? takers[0]
    return this.go({ lesson: name, preset: "data" })
  }

  dropped(event) {
    const [file] = event.dataTransfer.files
    if (!file) return
    event.preventDefault()
    if (!this.dataButton.hidden) this.data.read(file)
  }

  get steps() {
    return (this.settings.lecture ?? this.screen.lesson).steps
  }

  get stepKey() {
    return this.settings.lecture ? "slide" : "step"
  }

  /** The lesson before or after this one, which the steps run on into. */
  neighbour(offset) {
    const { catalog, lecture } = this.settings
    if (lecture || this.embedded) return undefined
    return catalog[catalog.findIndex(({ name }) => name === this.screen.lesson.name) + offset]?.name
  }

  /** One step on or back. A lecture that was left for a detour picks up where it stood. */
  advance(move) {
    const detour = this.settings.lecture && !this.stepNumber
    return this.step(detour ? this.slide + Math.max(move, 0) : this.stepNumber + move)
  }

  /** Back to the lecture's present step, or else to the preset's own values. */
  reset() {
    const { lesson, shown } = this.screen
    return this.settings.lecture && this.stepNumber ? this.step(this.stepNumber) : this.go({ lesson: lesson.name, preset: shown.preset })
  }

  step(number) {
    const step = this.steps[number - 1]
    if (step) return this.go(step.state, number)
    const lesson = number === 0 ? !this.settings.lecture && this.screen.lesson.name : this.neighbour(Math.sign(number))
    if (lesson) return this.go({ lesson })
  }

  showStep(number) {
    const { lesson, shown } = this.screen
    this.stepNumber = number
    if (number && this.settings.lecture) this.slide = number
    this.bar.show(this.steps, number, lesson.presets[shown?.preset]?.lead ?? lesson.lead, Boolean(this.neighbour(1)), this.slide)
  }

  /** The address's keys that belong to the page, not to a lesson. */
  get mode() {
    return { theme: this.askedTheme, present: Number(this.presenting), embed: Number(this.embedded) }
  }

  fragment(embed = this.embedded) {
    return fragment(this.screen.state, { [this.stepKey]: this.stepNumber, ...this.mode, embed: Number(embed) })
  }

  painted(screen) {
    screen.dataSeen = this.data.loaded
    if (screen !== this.screen) return
    this.showStep(this.stepNumber)
    this.dataButton.toggleAttribute("hidden", !this.host.complete || !this.here.some((lesson) => lesson.takesData))
    this.address?.writeSoon(() => (this.screen.shown ? this.fragment() : location.hash))
  }

  /** Show what the host can now answer. */
  refresh() {
    if (this.screen?.shown) this.screen.paint()
  }

  flipTheme() {
    this.askedTheme = undefined
    remember("theme", (this.chosenTheme = this.root.dataset.theme === "dark" ? "light" : "dark"))
    this.applyTheme()
  }

  applyTheme() {
    this.root.dataset.theme = this.askedTheme ?? this.chosenTheme ?? recall("theme") ?? (this.dark.matches ? "dark" : "light")
    if (!this.settings.guest) document.documentElement.style.colorScheme = this.root.dataset.theme
    this.refresh()
  }
}
