/** Asks the host for the state's frame. One request is in flight, and only the newest state waits behind it. */

import { same } from "lsqlab/page/dom.js"
import { DATA_PRESET, differences, pinnedState, pinning, subjectOf } from "lsqlab/page/figure_state.js"
import { t } from "lsqlab/page/say.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

/** After this long without a reply, the old frame is greyed out, so that nobody takes it for the answer. */
const LATE_MS = 500

export class Frames {
  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    this.app = app
    /** Each lesson's last reply, with its scene. @type {Map<string, Protocol.Picture & {scene: Protocol.Scene}>} */
    this.replies = new Map()
    /** The last state that had an answer. @type {State | undefined} */
    this.good = undefined
    /** The reply for each pin that the state has held. @type {WeakMap<object, any>} */
    this.pins = new WeakMap()
    /** What was wrong with the state on its way to one that has an answer. @type {string[]} */
    this.complaints = []
    /** @type {string | undefined} */
    this.key = ""
    this.busy = false
    this.overtaken = false
  }

  /** The reply on show, if it is of this state's example. @param {State} state */
  shown({ lesson, preset } = this.app.state) {
    const reply = this.replies.get(lesson)
    return reply?.preset === preset ? reply : undefined
  }

  /** The preset's own values, and any that a rule has chosen, as far as they are known. @param {State} state */
  known(state) {
    const reply = this.shown(state)
    return { usual: reply?.scene.usual, adopted: reply?.frame.adopted }
  }

  /** @param {State} state @returns {Protocol.Request<"frame">} */
  request(state) {
    const screen = this.app.screenOf(state.lesson)
    return { op: "frame", ...subjectOf(state, screen.lesson), marks: screen.marks(state) }
  }

  /** Keep the fit on show as a ghost, or let it go. */
  togglePin() {
    const { state, store } = this.app
    const patch = state.pinned ? { pinned: null } : pinning(state)
    if (patch.pinned && this.shown()) this.pins.set(patch.pinned, this.shown())
    store.change(patch, { edit: true })
  }

  /** Whether the state has a pin whose frame is yet to be asked for, as after a link. @param {State} state */
  lacksPin({ pinned }) {
    return Boolean(pinned && !this.pins.has(pinned))
  }

  /** Ask, unless the frame on show is the state's already. Says whether it asked. */
  want() {
    const key = JSON.stringify(this.request(this.app.state))
    if (key === this.key && !this.lacksPin(this.app.state)) return false
    this.key = key
    this.overtaken = true
    if (!this.busy) this.exchange()
    return true
  }

  async exchange() {
    this.busy = true
    this.app.wait(1)
    while (this.overtaken) {
      this.overtaken = false
      const asked = this.app.state
      const late = setTimeout(() => this.app.shell.markStale(true), LATE_MS)
      if (asked.pinned && this.lacksPin(asked)) this.pins.set(asked.pinned, await this.app.ask(this.request(pinnedState(asked))))
      const reply = await this.app.ask({ ...this.request(asked), scene: this.replies.get(asked.lesson)?.scene.key })
      clearTimeout(late)
      if (reply.error === undefined) this.accept(reply, asked)
      else if (!this.overtaken) this.recover(reply)
    }
    this.complaints = []
    this.busy = false
    this.app.shell.markStale(false)
    this.app.wait(-1)
  }

  /** @param {Protocol.Picture} reply @param {State} asked */
  accept(reply, asked) {
    const { app } = this
    const scene = /** @type {Protocol.Scene} */ (reply.scene ?? this.replies.get(reply.lesson)?.scene)
    this.replies.set(reply.lesson, { ...reply, scene })
    const { state } = app
    if (this.overtaken) {
      const sameSight = ["lesson", "preset", "view", "plots", "hide", "number"].every((key) => state[key] === asked[key])
      return sameSight && app.paint()
    }
    const { controls } = app.library.lesson(reply.lesson)
    const turned = Object.entries(state.values).filter(([name, value]) => controls[name].camera && value !== asked.values[name])
    const values = differences({ ...reply.values, ...Object.fromEntries(turned) }, scene.usual)
    const pin = state.pinned && this.pins.get(state.pinned)
    const patch = { values, ...(pin && !same(scene.panes, pin.scene?.panes) && { pinned: null }) }
    const sentences = [...this.complaints, pin?.error && `${t`The pinned fit is left out.`} ${pin.error}`, reply.notice].filter(
      Boolean,
    )
    if (sentences.length) app.notify(sentences.join(" "))
    this.adopt(patch)
    this.good = app.state
  }

  /** Take the host's word for the state that is on show, which needs no further request. */
  adopt(patch) {
    this.key = undefined
    this.app.store.change(patch, { amends: true, gesture: this.app.hand })
    this.key = JSON.stringify(this.request(this.app.state))
  }

  /** Whether the state is being corrected to the frame that is on show. */
  get adopting() {
    return this.key === undefined
  }

  /**
   * Say what was wrong, and give up as little as will do: one value, then all that are new, then the example.
   * @param {Protocol.Refusal} refusal
   */
  recover({ error: sentence, control = "" }) {
    const { app } = this
    const { lesson, preset, values, data, drafts } = app.state
    const { presets, controls } = app.library.lesson(lesson)
    const good = this.good?.lesson === lesson && this.good.preset === preset ? this.good : undefined
    const builtIn = Object.keys(presets).find((name) => name !== DATA_PRESET)
    const step = app.course.current(app.state)
    const fallback = good?.values ?? (step?.state?.preset === preset ? app.answersOf().variant(step).values : {})
    if (control in values && values[control] !== fallback[control]) {
      const { [control]: text, ...others } = values
      const boxed = ["matrix", "vector"].includes(controls[control].kind)
      if (!(boxed && good)) this.complain(sentence) // a box that was typed in says it itself
      const patch = {
        values: control in fallback ? { ...others, [control]: fallback[control] } : others,
        drafts: boxed ? { ...drafts, [control]: { text, sentence } } : drafts,
      }
      return app.store.change(patch, { amends: true })
    }
    const retreats = [
      (!Object.hasOwn(presets, preset) || (preset === DATA_PRESET && !data)) && { preset: builtIn, number: 0 },
      good && { values: good.values, data: good.data },
      Object.keys(values).length > 0 && { values: {} },
      preset === DATA_PRESET && data?.points && { data: { ...data, points: undefined } },
      preset !== builtIn && { preset: builtIn, number: 0 },
    ]
    const retreat = retreats.find((patch) => patch && Object.entries(patch).some(([key, value]) => value !== app.state[key]))
    this.good = undefined
    this.complain(sentence)
    if (retreat) app.store.change(retreat, { amends: true })
  }

  /** @param {string} sentence */
  complain(sentence) {
    if (!this.complaints.includes(sentence)) this.complaints.push(sentence)
    this.app.notify(this.complaints.join(" "))
  }

  /** The state that Python holds, with every mark. A request in flight will bring a newer state, and wins. */
  pushed(reply) {
    const { state } = this.app
    if (this.busy) return
    if (reply.error) return this.app.notify(reply.error)
    this.replies.set(reply.lesson, reply)
    const fresh = reply.preset !== state.preset && { preset: reply.preset, number: 0, chosen: null, pinned: null }
    this.adopt({ values: differences(reply.values, reply.scene.usual), ...fresh })
    this.good = this.app.state
  }
}
