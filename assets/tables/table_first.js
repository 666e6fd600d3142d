/**
 * Stands between the page and Python, on a server or in the engine, and answers from a table whatever one holds exactly.
 * It gets the table of each example that is shown. Off that, it gets the row of the slider under the hand,
 * and after a point is dropped the row of the main slider, which the hand is likely to take next.
 */

import { required } from "lsqlab/page/dom.js"
import { unpack } from "lsqlab/tables/container.js"
import { exactReply, tableOf } from "lsqlab/tables/table.js"

/** @typedef {import("lsqlab/tables/table.js").Table} Table */

const MOST_ROWS = 12
/** An example's first frame is painted before its table is asked for. */
const PAINT_MS = 150
/** A point that has lain still for this long is taken to be dropped. */
const DROPPED_MS = 200

/** What a table is of. @param {any} request */
const subjectOf = ({ lesson, preset, data }) => JSON.stringify([lesson, preset, preset === "data" ? data : null])

export class TableFirst {
  /** Each example's table, by its subject; null until it has come. @type {Map<string, Table | null>} */
  examples = new Map()
  /** The rows that were asked for, oldest first. @type {Map<string, {subject: string, table: Table | null}>} */
  rows = new Map()
  /** What to try again when a table comes. @type {Set<() => void>} */
  unanswered = new Set()
  /** The last reply with a frame, and its subject. @type {{subject: string, reply: any} | undefined} */
  last
  /** @type {number | undefined} */
  dropping

  /**
   * @param {() => {hand: any, library: {lesson: (name: string) => any}}} page
   * @param {(request: any) => Promise<any>} python
   * @param {(request: any) => Promise<Table | null>} [tableOfExample]
   */
  constructor(page, python, tableOfExample = async () => null) {
    this.page = page
    this.python = python
    this.tableOfExample = tableOfExample
  }

  /** @param {any} request @returns {Promise<any>} */
  async ask(request) {
    if (request.op !== "frame" || !request.values || !request.marks) return this.python(request)
    clearTimeout(this.dropping)
    const { controls, presets } = this.page().library.lesson(request.lesson)
    const isSlider = (name) => controls[name]?.kind === "slider" && !controls[name].camera
    const [moved, found] = [this.movedByHand(request), this.lookUp(request)]
    const asking = found ?? this.askPython(request)
    if (!found && isSlider(moved)) this.getRow(request, moved)
    const reply = await asking
    if (reply.error) return reply
    this.last = { subject: subjectOf(request), reply }
    this.getExample(request)
    const main = !found && controls[moved]?.kind === "points" && presets[reply.preset].tabulate.find(isSlider)
    if (main) this.dropping = setTimeout(() => this.getRow({ ...request, values: reply.values }, main), DROPPED_MS)
    return reply
  }

  /** @param {any} request */
  lookUp(request) {
    const subject = subjectOf(request)
    const rows = [...this.rows.values()].filter((row) => row.subject === subject).map((row) => row.table)
    const { controls } = this.page().library.lesson(request.lesson)
    for (const table of [this.examples.get(subject), ...rows]) {
      const reply = table && exactReply(table, request, controls)
      if (reply) return reply
    }
    return undefined
  }

  /** Python's reply, or a table's if one that holds it comes first. @param {any} request @returns {Promise<any>} */
  askPython(request) {
    return new Promise((resolve, reject) => {
      const settle = (reply) => reply && this.unanswered.delete(retry) && resolve(reply)
      const retry = () => settle(this.lookUp(request))
      this.unanswered.add(retry)
      this.python(request).then(settle, reject)
    })
  }

  /** A user's data have rows only, since their columns and points can change. @param {any} request */
  async getExample(request) {
    const subject = subjectOf(request)
    if (request.preset === "data" || this.examples.has(subject)) return
    this.examples.set(subject, null)
    await new Promise((resolve) => setTimeout(resolve, PAINT_MS))
    this.examples.set(subject, await this.tableOfExample(request).catch(() => null))
    for (const retry of this.unanswered) retry()
  }

  /** The request's values of the controls that a frame depends on. @param {any} request @returns {[string, any][]} */
  settings({ lesson, values }) {
    const { values: before, frame } = required(this.last).reply
    const { controls } = this.page().library.lesson(lesson)
    const names = Object.keys(before).filter((name) => !controls[name].camera && !(name in frame.adopted))
    return names.map((name) => [name, name in values ? values[name] : before[name]])
  }

  /** The control that a hand has moved since the last frame, if no other has changed. @param {any} request */
  movedByHand(request) {
    if (!this.page().hand || this.last?.subject !== subjectOf(request)) return ""
    const before = this.last.reply.values
    const changed = this.settings(request).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]))
    return changed.length === 1 ? changed[0][0] : ""
  }

  /** @param {any} request @param {string} slider */
  async getRow(request, slider) {
    const subject = subjectOf(request)
    const key = JSON.stringify([subject, request.marks, this.settings(request).filter(([name]) => name !== slider)])
    if (this.rows.has(key)) return
    /** @type {{subject: string, table: Table | null}} */
    const row = { subject, table: null }
    this.rows.set(key, row)
    for (const old of [...this.rows.keys()].slice(0, -MOST_ROWS)) this.rows.delete(old)
    const reply = await this.python({ ...request, op: "row", slider })
    if (reply.unfinished || reply.resend) this.rows.delete(key)
    if (!reply.table) return
    row.table = tableOf(await unpack(reply.table))
    for (const retry of this.unanswered) retry()
  }
}
