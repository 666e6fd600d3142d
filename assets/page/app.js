/** The page that every delivery shares. It joins the state to the host, the address, storage and what is drawn. */

import { parse, print } from "lsqlab/page/address.js"
import { Course } from "lsqlab/page/course.js"
import { required } from "lsqlab/page/dom.js"
import { Frames } from "lsqlab/page/frames.js"
import { AddressBar } from "lsqlab/page/history.js"
import { listenForKeys } from "lsqlab/page/keys.js"
import { Library } from "lsqlab/page/library.js"
import { Router } from "lsqlab/page/router.js"
import { sayReply, useWording } from "lsqlab/page/say.js"
import { Screen } from "lsqlab/page/screen.js"
import { Shell } from "lsqlab/page/shell.js"
import { blankState, Store } from "lsqlab/page/state.js"
import { KeptData } from "lsqlab/page/storage.js"
import { Audience, Practice } from "lsqlab/study/answer_store.js"
import { Homework } from "lsqlab/study/homework.js"
import { openHomework } from "lsqlab/study/open_homework.js"

/**
 * What answers the page: the server, a table of frames, or the engine.
 * @typedef {object} Host
 * @property {Protocol.Ask} ask
 * @property {boolean} complete whether it answers for every control, or only the tabulated ones
 * @property {string} [delay] says why it cannot answer yet
 * @property {() => string} [privacy] says where a user's data go
 */

/** @typedef {import("lsqlab/page/state.js").State} State */

const REST_MS = 250

export class App {
  /** @param {HTMLElement | ShadowRoot} parent @param {Host} host @param {Protocol.Settings} settings */
  constructor(parent, host, settings) {
    useWording(settings.wording)
    this.host = host
    this.settings = settings
    this.library = new Library((request) => host.ask(request))
    this.course = new Course(
      settings,
      this.library,
      (state) => this.answersOf(state),
      (state) => this.frames.known(state),
    )
    this.router = new Router(this)
    this.frames = new Frames(this)
    this.screens = new Map()
    this.answerStores = new Map()
    this.homework = settings.lecture && openHomework(this)
    this.store = new Store(
      blankState(settings),
      (now, before, how) => this.follow(now, before, how),
      (past) => this.course.answered(past),
    )
    this.shell = new Shell(this)
    this.root = this.shell.root
    /** The gesture under way, if a hand is on a control. */
    this.hand = undefined
    /** The gesture that made the last change. One that runs by itself has a `stop`. */
    this.mover = undefined
    /** @type {"hand" | "jump" | "rest"} */
    this.motion = "rest"
    this.waiting = 0
    this.resting = undefined
    this.root.lang = settings.wording.language
    if (!settings.guest) document.documentElement.lang = this.root.lang
    parent.append(this.root)
    listenForKeys(this)
  }

  /** @returns {State} */
  get state() {
    return this.store.state
  }

  async start() {
    await this.shell.fontLoaded
    if (this.settings.guest) {
      const { first } = this.settings
      const [reply] = await Promise.all([
        this.ask({ op: "frame", lesson: first }),
        this.router.go(() => void this.library.lesson(first)),
      ])
      if (reply.error !== undefined) return this.notify(reply.error)
      return this.router.go((state) => ({ ...this.course.opening(state, first), preset: reply.preset, values: reply.values }), {})
    }
    this.kept = new KeptData(this.settings, (sentence) => this.notify(sentence))
    this.address = new AddressBar(
      (state) => print(state, this.course),
      () => this.openAddress(),
    )
    await this.openAddress(this.host.privacy && (await this.kept.restore()))
  }

  /** Go where the address leads. @param {State["data"] | ""} [restored] data from before a reload */
  openAddress(restored) {
    const find = (from) => {
      const { state, notice } = parse(location.hash, this.course, { ...from, data: restored || from.data })
      if (notice) this.notify(notice, true)
      return state
    }
    return this.router.go(find, { linked: true })
  }

  /** Everything that is derived from the state. @param {State} state @param {State} before @param {import("lsqlab/page/state.js").How} how */
  follow(state, before, how) {
    if (!how.amends) {
      this.shell.clearNotice()
      this.holdBy(how.gesture)
    }
    this.address?.show(state, before, how)
    if (state.data !== before.data) this.kept?.keep(state.data)
    this.router.remember(state)
    this.shell.show(state, before, how)
    const asked = !(this.frames.adopting || (how.camera && !this.settings.guest)) && this.frames.want()
    if (how.camera || this.frames.adopting || !(asked || this.frames.busy)) this.paint()
  }

  /** Under a hand nothing eases and the axes hold still. They refit once it has let go. Any other change ends a drag. */
  holdBy(gesture) {
    if (gesture !== this.mover) this.mover?.stop?.()
    if (!gesture) for (const { figure } of this.screens.values()) figure.letGo()
    this.hand = this.mover = gesture
    this.motion = gesture ? "hand" : "jump"
    clearTimeout(this.resting)
    const rest = () => {
      if (this.shell.pressed || this.frames.busy) return (this.resting = setTimeout(rest, REST_MS))
      this.hand = undefined
      this.motion = "rest"
      this.paint()
    }
    if (gesture) this.resting = setTimeout(rest, REST_MS)
  }

  /** Draw the frame in hand, and the numbers that the words take from it. */
  paint() {
    const shown = this.frames.shown()
    if (!shown) return
    this.shell.painted(this.state, shown)
    this.screenOf(this.state.lesson).paint(this.state, shown)
  }

  /** Show what the host can now answer. */
  refresh() {
    if (!this.state.preset) return
    this.shell.show(this.state, this.state, {})
    if (!this.frames.busy) this.paint()
  }

  /** A lesson's screen, built on the first visit. @returns {Screen} */
  screenOf(name) {
    if (!this.screens.has(name)) this.screens.set(name, new Screen(this.library.lesson(name), this))
    return this.screens.get(name)
  }

  /** Where the answers to this list's questions are kept. @returns {any} a Homework, a Practice or an Audience */
  answersOf({ list, lesson, present, route } = this.state) {
    if (list === "slides" && (!present || this.homework?.atWork)) return this.homework
    const name = list === "slides" ? "" : list === "review" ? `review/${route}` : lesson
    if (!this.answerStores.has(name))
      this.answerStores.set(name, name ? new Practice(`progress:${name}`) : new Audience(required(this.homework)))
    return this.answerStores.get(name)
  }

  /** Show another student's answers and numbers, or answers that came from another tab or from a file. */
  answersChanged() {
    return this.router.go(
      (state) => (state.preset && this.course.current(state)?.answer ? this.course.at(state, state.number) : this.refresh()),
      { passing: true },
    )
  }

  /** Count the things under way. The page is busy until there are none, and its plots are at rest. */
  async wait(change) {
    this.waiting += change
    const screen = this.screens.get(this.state.lesson)
    if (!this.waiting) await screen?.figure.ready
    for (const each of this.screens.values()) {
      const busy = String(this.waiting > 0 || each !== screen)
      if (each.stage.getAttribute("aria-busy") !== busy) each.stage.setAttribute("aria-busy", busy)
    }
  }

  /** Ask the host, and send the user's file again if the host has lost it. @type {Protocol.Ask} */
  async ask(request) {
    const reply = await this.host.ask(request)
    const upload = reply.resend && this.state.data?.upload
    const answer = upload && !(await this.host.ask(upload)).error ? await this.host.ask(request) : reply
    return sayReply(answer, this.state.data?.names)
  }

  /** @param {string} sentence @param {boolean} [aboutNextChange] whether it must outlast the change under way */
  notify(sentence, aboutNextChange = false) {
    this.shell.notify(sentence, aboutNextChange)
  }

  /** The host is gone. The notice stays, and the figure is marked as stale. */
  disconnected(sentence) {
    this.shell.disconnected(sentence)
    if (this.state.preset) this.address?.write(this.state)
  }

  /** Python has changed a view's lesson. @param {Protocol.Reply<"frame">} reply */
  pushed(reply) {
    if (this.state.preset) this.frames.pushed(sayReply(reply, this.state.data?.names))
  }

  /** The lecture's file has been saved again. @param {Protocol.Lecture} lecture */
  replaceLecture(lecture) {
    const before = this.course.current(this.state)
    this.settings.lecture = lecture
    this.homework = new Homework(lecture).open(true)
    this.answerStores.delete("")
    this.store.histories.clear()
    const moved = (state) => (state.list === "slides" && before ? this.course.afterSave(state, before) : {})
    return this.router.go(moved, { passing: true }).then(() => this.notify(lecture.warnings[0] ?? ""))
  }

  /** The theme of the page that holds a view. @param {"light" | "dark"} theme */
  setTheme(theme) {
    this.shell.theme.suggest(theme)
  }
}
