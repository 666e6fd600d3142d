/** A student's answers, and where they are kept. What is right comes from viz/course/answers.py, as intervals. */

import { parsed, recall, remember } from "lsqlab/page/storage.js"
import { Gradebook } from "lsqlab/study/scorm.js"

/**
 * @typedef {object} Attempt
 * @property {number[]} [given] the numbers last checked
 * @property {string} [typed]
 * @property {Record<string, any>} [values] the controls, when a goal was checked
 * @property {number} [tries]
 * @property {boolean} [seen] whether the answer has been shown
 * @property {number} [variant]
 * @property {boolean} [solved] whether it, or another like it, was ever right
 */

/** @param {number[] | undefined} given @param {number[][]} accept */
export const isRight = (given, accept) =>
  given?.length === accept.length && accept.every(([low, high], i) => low <= given[i] && given[i] <= high)

/** The same for any capitals and spacing. `identity` in viz/homework/handins.py agrees. @param {string} student */
export const identity = (student) => student.normalize("NFKC").toLowerCase().split(/\s+/).filter(Boolean).join(" ")

/** FNV-1a, as `variant_of` in viz/homework/handins.py. */
function variantOf(student, question, count) {
  let mixed = 0x811c9dc5
  for (const byte of new TextEncoder().encode(`${identity(student)}\n${question}\n`)) mixed = Math.imul(mixed ^ byte, 0x01000193)
  return (mixed >>> 8) % count
}

/** Practice: any number of tries, and other numbers on request. */
export class Sheet {
  /** @param {string} key what its records are stored under; with none they last as long as the page */
  constructor(key) {
    this.key = key
    this.student = ""
    this.redraws = true
    this.records = new Map()
  }

  /** @returns {Attempt} */
  record({ id }) {
    if (!this.records.has(id)) this.records.set(id, (this.key && id && parsed(recall(`${this.key}:${id}`))) || {})
    return this.records.get(id)
  }

  /** @param {any} step @param {Attempt} record */
  save({ id }, record) {
    this.records.set(id, record)
    if (this.key) remember(`${this.key}:${id}`, JSON.stringify(record))
  }

  variant(step) {
    return step.variants[this.record(step).variant ?? 0] ?? step.variants[0]
  }

  right(step) {
    return isRight(this.record(step).given, this.variant(step).accept)
  }

  /** Whether the question is closed: answered rightly, or its answer seen. */
  done(step) {
    return this.right(step) || Boolean(this.record(step).seen)
  }

  /** A sentence, if answers cannot be taken yet. */
  get obstacle() {
    return ""
  }
}

/** A lecture file's questions. The student's name fixes the numbers, and a course site may keep the answers. */
export class Homework extends Sheet {
  /** @param {any} lecture @param {boolean} scorm whether to look for a course site's gradebook */
  constructor(lecture, scorm) {
    super("")
    this.lecture = lecture
    this.redraws = false
    this.questions = lecture.steps.filter((step) => step.answer)
    this.gradebook = scorm ? Gradebook.find() : undefined
    this.name(this.gradebook?.student ?? recall(`student:${lecture.sheet}`) ?? "")
  }

  /** @param {string} student */
  name(student) {
    this.student = student.trim()
    this.records = new Map(this.gradebook?.resume(this.lecture.sheet).map((record, i) => [this.questions[i]?.id, record]))
    if (this.gradebook) return
    this.key = `sheet:${this.lecture.sheet}:${identity(student)}`
    remember(`student:${this.lecture.sheet}`, this.student)
  }

  variant(step) {
    return step.variants[step.variants.length > 1 && this.student ? variantOf(this.student, step.id, step.variants.length) : 0]
  }

  get obstacle() {
    const varied = this.questions.some((step) => step.variants.length > 1)
    return varied && !this.student ? "First type your name or student number at the top: it fixes your numbers." : ""
  }

  get score() {
    return this.questions.filter((step) => this.right(step)).length
  }

  save(step, record) {
    super.save(step, record)
    const records = this.questions.map((each) => this.record(each))
    this.gradebook?.report(
      this.lecture.sheet,
      records,
      this.score,
      records.every(({ given, seen }) => given || seen),
    )
  }

  /** The hand-in file, in the format that viz/homework/handins.py reads. */
  handIn() {
    const { sheet, title } = this.lecture
    const answers = this.questions.map((step) => {
      const { given, typed, values, tries, seen } = this.record(step)
      return [step.id, { given, typed, values, tries, seen }]
    })
    const marks = { score: this.score, out_of: this.questions.length, answers: Object.fromEntries(answers) }
    return JSON.stringify(
      { kind: "lsqlab hand-in", format: 1, sheet, title, student: this.student, saved: new Date().toISOString(), ...marks },
      null,
      1,
    )
  }
}
