/** Asks the host for the state's frame. One request is in flight, and only the newest state waits behind it. */

import { same } from "lsqlab/page/dom.js"
import { DATA_PRESET, differences, subjectOf } from "lsqlab/page/state.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

export class Frames {
  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    this.app = app
    /** Each lesson's last reply, with its scene. */
    this.replies = new Map()
    /** The last state that had an answer. @type {State | undefined} */
    this.good = undefined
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

  /** @param {State} state */
  request(state) {
    const screen = this.app.screenOf(state.lesson)
    return { op: "frame", ...subjectOf(state, screen.lesson), marks: screen.marks(state) }
  }

  /** Ask, unless the frame on show is the state's already. Says whether it asked. */
  want() {
    const key = JSON.stringify(this.request(this.app.state))
    if (key === this.key) return false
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
      const reply = await this.app.ask({ ...this.request(asked), scene: this.replies.get(asked.lesson)?.scene.key })
      if (!reply.error) this.accept(reply, asked)
      else if (!this.overtaken) this.recover(reply.error)
    }
    this.busy = false
    this.app.wait(-1)
  }

  /** @param {any} reply @param {State} asked */
  accept(reply, asked) {
    const { app } = this
    const last = this.replies.get(reply.lesson)
    this.replies.set(reply.lesson, { scene: last?.scene, ...reply })
    const { state } = app
    if (this.overtaken) {
      const sameSight = ["lesson", "preset", "view", "plots", "hide", "number"].every((key) => state[key] === asked[key])
      return sameSight && app.paint()
    }
    const { scene } = this.replies.get(reply.lesson)
    const { controls } = app.library.lesson(reply.lesson)
    const turned = Object.entries(state.values).filter(([name, value]) => controls[name].camera && value !== asked.values[name])
    const values = differences({ ...reply.values, ...Object.fromEntries(turned) }, scene.usual)
    const patch = { values, ...(state.pinned && last && !same(scene.panes, last.scene.panes) && { pinned: null }) }
    if (reply.notice) app.notify(reply.notice)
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

  /** Say what was wrong, then go back to the last good values, or on to a simpler state. */
  recover(sentence) {
    const { app, good } = this
    const { lesson, preset, values, data } = app.state
    const builtIn = Object.keys(app.library.lesson(lesson).presets).find((name) => name !== DATA_PRESET)
    const retreats = [
      good?.lesson === lesson && good.preset === preset && { values: good.values, data: good.data },
      Object.keys(values).length > 0 && { values: {} },
      preset === DATA_PRESET && data?.points && { data: { ...data, points: undefined } },
      preset !== builtIn && { preset: builtIn, number: 0 },
    ]
    const retreat = retreats.find((patch) => patch && Object.entries(patch).some(([key, value]) => value !== app.state[key]))
    this.good = undefined
    app.notify(sentence)
    if (retreat) app.store.change(retreat, { amends: true })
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
