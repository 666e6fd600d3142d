/** A lecture file's questions, as one student's homework. The screen, the hand-in and the score all come from its log. */

import { t } from "lsqlab/page/say.js"
import { recall, remember } from "lsqlab/page/storage.js"
import { AnswerStore } from "lsqlab/study/answer_store.js"
import { storedInFormat1 } from "lsqlab/study/format1.js"
import { Log, randomKey } from "lsqlab/study/log.js"
import { chosen, identity, standing, variantOf } from "lsqlab/study/marks.js"
import { entriesFor, Work } from "lsqlab/study/work.js"

/** @typedef {import("lsqlab/study/marks.js").Answer} Answer */

/** A tab that is opened afresh may be someone else's, even where the browser hands it the last one's session. */
const isSameVisit = () =>
  ["reload", "back_forward"].includes(/** @type {any} */ (performance.getEntriesByType("navigation")[0])?.type)

/** @param {any[]} steps */
const marksOf = (steps) => Number(steps.reduce((sum, step) => sum + step.answer.marks, 0).toFixed(9))

export class Homework extends AnswerStore {
  /** Clicking each choice in turn must not earn the marks. */
  oneTry = ["guess", "choice"]
  /** The key of this tab's student. Until it has one, the tab shows the latest work that has no name. @type {string | undefined} */
  key
  /** A name that has been typed, while we wait to hear whether it is a correction or another student. @type {string | undefined} */
  newName
  /** Whether a question has been answered in this tab, other than on a projector. */
  begun = false
  /** @type {Map<string, import("lsqlab/study/marks.js").Standing>} */
  records = new Map()
  /** @type {import("lsqlab/study/marks.js").Attempt[]} */
  attempts = []
  work = new Work([], [])

  /** @param {any} lecture @param {Log} log */
  constructor(lecture, log = new Log([lecture.title])) {
    super()
    this.lecture = lecture
    this.log = log
    /** @type {any[]} */
    this.questions = lecture.steps.filter((step) => step.answer)
    /** @type {string[]} */
    this.fingerprints = this.questions.map((step) => step.fingerprint)
    /** Whether the nameless work on show was there before this tab, and so may be someone else's. */
    this.inherited = false
  }

  /** @param {boolean} sameVisit whether this is the tab's own student again */
  open(sameVisit = isSameVisit()) {
    this.log.add(storedInFormat1(this))
    this.become((sameVisit && recall(`${this.log.prefix}student`, "sessionStorage")) || undefined)
    this.inherited = !this.key && this.attempts.length > 0
    return this
  }

  /** Read the log again. */
  refresh() {
    const work = (this.work = new Work(this.log.read(), this.questions))
    const { keys } = this
    this.attempts = work.attempts.filter(({ log }) => keys.includes(log))
    const of = (step) => this.attempts.filter(({ question }) => question === step.fingerprint)
    this.records = new Map(this.questions.map((step) => [step.id, standing(of(step), step)]))
  }

  /** @param {string | undefined} key */
  become(key) {
    this.key = key
    this.newName = undefined
    this.inherited = false
    remember(`${this.log.prefix}student`, key ?? null, "sessionStorage")
    this.refresh()
  }

  get keys() {
    return this.work.keysOf(this.key ?? this.work.nameless)
  }

  get student() {
    return this.work.names.get(this.key ?? "") ?? ""
  }

  /** The name that draws the numbers: the one under which the student first answered. */
  get drawn() {
    return this.attempts.find(({ drawn }) => drawn)?.drawn ?? this.student
  }

  /** Whether a student is at work in this tab, and not a lecturer who shows the questions. */
  get atWork() {
    return this.begun || Boolean(this.student)
  }

  /** Take a typed name. Where there is work that may be another person's, it waits in `newName`. @param {string} typed */
  rename(typed) {
    this.refresh()
    const name = typed.trim()
    this.newName = undefined
    if (name === this.student) return
    const same = identity(name) === identity(this.student)
    if (same || (!this.student && !this.inherited)) this.correctName(name)
    else if (!name || !this.attempts.length) this.changeStudent(name)
    else this.newName = name
  }

  /** The work on show is this student's. @param {string} name */
  correctName(name) {
    this.refresh()
    const keys = this.keys.length ? this.keys : [randomKey()]
    this.log.add(keys.map((log) => ({ log, name })))
    this.become(keys[0])
  }

  /** The work on show is someone else's. Any work under this name comes back. @param {string} name */
  changeStudent(name, log = randomKey()) {
    this.log.add([{ log, name }])
    this.drafts.clear()
    this.begun = false
    this.become(log)
  }

  /** @param {any} step */
  record(step) {
    return this.records.get(step.id) ?? {}
  }

  /** @param {any} step */
  variantNumber(step) {
    return this.record(step).variant ?? variantOf(this.drawn, step.id, step.variants.length)
  }

  /** @returns {string} */
  get obstacle() {
    if (this.newName !== undefined) return t`First answer the question about your name, at the top.`
    const varied = this.questions.some((step) => step.variants.length > 1)
    return varied && !this.student ? t`First type your name or student number at the top: it fixes your numbers.` : ""
  }

  get score() {
    return marksOf(this.questions.filter((step) => this.right(step)))
  }

  get outOf() {
    return marksOf(this.questions)
  }

  /** The questions that have had neither an answer nor a give-up. */
  get untried() {
    return this.questions.filter((step) => !this.record(step).given && !this.record(step).seen)
  }

  /** Whether this student answered a question that has since been changed, and there is one left to answer. */
  get hasOutdated() {
    const { keys } = this
    return this.untried.length > 0 && this.work.outdated.some(({ log }) => keys.includes(log))
  }

  /** @param {any} step @param {Answer} answer */
  add(step, answer) {
    this.begun = true
    this.enter(step, answer)
  }

  /** Put an answer in the log, unless its question is closed. @param {any} step @param {Answer} answer */
  enter(step, answer) {
    this.refresh()
    if (this.done(step)) return
    const [log = randomKey()] = this.key ? [this.key] : this.keys
    const tried = this.attempts.findLast(({ question }) => question === step.fingerprint)
    const { id, drawn } = tried ?? { id: step.id, drawn: this.drawn }
    const asked = { log, question: step.fingerprint, id, drawn, variant: this.variantNumber(step) }
    const attempt = { ...this.counted(step, answer), ...asked, chose: chosen(answer.given, step) }
    this.log.add(entriesFor(this.fingerprints, [attempt]))
    this.become(log)
  }

  /** A sentence on what the student should know about where their work is kept, if there is anything. */
  get remark() {
    if (!this.log.kept)
      return t`This browser cannot keep your answers here. Press Hand in before you leave, and open that file here to go on.`
    return !this.student && !this.attempts.length && this.work.students.length
      ? t`To go on with earlier work, type the same name.`
      : ""
  }
}
