/** Where the answers to a list of questions are kept. This file has the plain kinds; a homework has its own. */

import { t } from "lsqlab/page/say.js"
import { hasRoom, parsed, recall, remember } from "lsqlab/page/storage.js"
import { isRight } from "lsqlab/study/marks.js"

/** @typedef {import("lsqlab/study/marks.js").Answer} Answer */
/** @typedef {import("lsqlab/study/marks.js").Standing} Standing */
/** @typedef {{typed?: string, choices?: number[], guess?: number[] | null, values?: Record<string, any>, hints?: number}} Draft */

/** A subclass says where the student stands with a question, in `record`, and takes an answer, in `add`. */
export class AnswerStore {
  /** Whether the student may ask for other numbers. */
  redraws = false
  /** The kinds of question that allow one try, unless they say otherwise. */
  oneTry = ["guess"]
  /** What has been typed, picked or moved, and not yet checked. @type {Map<string, Draft>} */
  drafts = new Map()

  /** @param {any} _step @returns {Standing} */
  record(_step) {
    return {}
  }

  /** @param {any} step */
  variantNumber(step) {
    return this.record(step).variant ?? 0
  }

  /** @param {any} step */
  variant(step) {
    return (step.answer && step.variants[this.variantNumber(step)]) || step.variants[0]
  }

  /** @param {any} step */
  right(step) {
    return isRight(this.record(step).given, this.variant(step).accept)
  }

  /** Whether the question is closed: answered rightly, or its answer seen. @param {any} step */
  done(step) {
    return this.right(step) || Boolean(this.record(step).seen)
  }

  /** @param {any} step */
  triesLeft(step) {
    const { tries, kind } = step.answer
    return Math.max((tries ?? (this.oneTry.includes(kind) ? 1 : Infinity)) - (this.record(step).tries ?? 0), 1)
  }

  /** The answer with its count of tries. After the last try the right answer is shown. @param {any} step @param {Answer} answer */
  counted(step, answer) {
    if (!answer.given) return answer
    return { ...answer, tries: (this.record(step).tries ?? 0) + 1, seen: this.triesLeft(step) === 1 || undefined }
  }

  /** The question's draft, which the caller may change. @param {any} step @returns {Draft} */
  draft(step) {
    const key = `${step.id} ${this.variantNumber(step)}`
    const draft = this.drafts.get(key) ?? {}
    this.drafts.set(key, draft)
    return draft
  }

  /** A sentence, if answers cannot be taken yet. */
  get obstacle() {
    return ""
  }

  /** A sentence to stand with each question, if its answer will not be kept. */
  get warning() {
    return ""
  }
}

/** The next variant in which no likely slip happens to give the right number. @param {{variants: any[]}} step @param {number} from */
function fairVariant({ variants }, from) {
  const places = variants.map((_, i) => (from + i) % variants.length)
  return places.find((place) => !variants[place].slipsPassed?.length) ?? places[0]
}

/** A lesson's own questions: any number of tries, and other numbers on request. */
export class Practice extends AnswerStore {
  redraws = true
  /** Records that storage did not take. @type {Map<string, Standing>} */
  unsaved = new Map()

  /** @param {string} key what its records are stored under; with none they last as long as the page */
  constructor(key) {
    super()
    this.key = key
    this.roomy = !key || hasRoom()
  }

  /** It is read afresh each time, since another tab may have answered. @param {{id: string}} step @returns {Standing} */
  record({ id }) {
    return this.unsaved.get(id) ?? ((this.key && parsed(recall(`${this.key}:${id}`))) || {})
  }

  /** @param {any} step */
  variantNumber(step) {
    const { variant, given, seen } = this.record(step)
    return variant ?? (given || seen ? 0 : fairVariant(step, 0))
  }

  /** @param {{id: string}} step @param {Standing} record */
  save({ id }, record) {
    if (this.key && remember(`${this.key}:${id}`, JSON.stringify(record))) this.unsaved.delete(id)
    else this.unsaved.set(id, record)
  }

  /** @param {any} step @param {Answer} answer */
  add(step, answer) {
    const record = this.record(step)
    const solved = record.solved || isRight(answer.given, this.variant(step).accept)
    this.save(step, { ...record, ...this.counted(step, answer), variant: this.variantNumber(step), solved })
  }

  /** @param {any} step */
  redraw(step) {
    this.save(step, { variant: fairVariant(step, this.variantNumber(step) + 1), solved: this.record(step).solved })
    for (const key of this.drafts.keys()) if (key.startsWith(`${step.id} `)) this.drafts.delete(key)
  }

  get warning() {
    return this.roomy && !(this.key && this.unsaved.size) ? "" : t`This browser cannot keep your answers after a reload.`
  }
}

/** A lecture's questions on a projector. They open afresh with the page, but the homework hears what was answered or shown. */
export class Audience extends Practice {
  /** @param {import("lsqlab/study/homework.js").Homework} homework */
  constructor(homework) {
    super("")
    this.homework = homework
  }

  /** @param {any} step @param {Answer} answer */
  add(step, answer) {
    super.add(step, answer)
    this.homework.enter(step, answer)
  }
}
