/** A homework inside a course site. The site says who the student is, and keeps a copy of their log and their score. */

import { t } from "lsqlab/page/say.js"
import { Homework } from "lsqlab/study/homework.js"
import { Log, randomKey } from "lsqlab/study/log.js"
import { variantOf } from "lsqlab/study/marks.js"
import { read, written } from "lsqlab/study/suspend_data.js"
import { entriesFor } from "lsqlab/study/work.js"

const unscoredWords = () => ({
  review: t`This attempt is over, so nothing that you do now is scored. To do better, start a new attempt in the course site.`,
  browse: t`This is a preview, so nothing that you do here is scored or kept.`,
})

const TYPES = { number: "numeric", goal: "numeric", choice: "choice", guess: "performance" }

/** Each of the site's attempts has a key of its own, "seed+round", from which its numbers are drawn. */
export class ScormHomework extends Homework {
  /** The score is never reported below this. */
  least = 0
  outdated = false
  /** Whether an answer was given in this tab. Nothing can tell whether its report arrived. */
  unconfirmed = false
  /** The slide on show. */
  place = () => this.gradebook.place

  /** @param {any} lecture @param {import("lsqlab/study/gradebook.js").Gradebook} gradebook */
  constructor(lecture, gradebook) {
    super(lecture, new Log([lecture.title, gradebook.student], gradebook.mode === "normal"))
    this.gradebook = gradebook
  }

  open() {
    const { mode, suspended, score } = this.gradebook
    const stored = mode === "browse" ? undefined : read(suspended, this)
    const key = stored?.key ?? this.nextKey()
    this.log.add([{ uid: `attempt-${key}`, log: key, name: "" }, ...entriesFor(this.fingerprints, stored?.attempts ?? [])])
    this.become(key)
    this.outdated = Boolean(stored?.outdated)
    // A score with no answers behind it cannot be worked out again.
    this.least = stored ? 0 : score
    // A review scores no new answer. But a question that was mended, or an answer given offline, may still add a mark.
    if (mode === "review" && stored && this.percent > score) this.gradebook.report(written(this), this.percent, true)
    this.report()
    return this
  }

  /** A new attempt takes the next numbers after those of the last one in this browser, unless that has not begun. */
  nextKey() {
    const entries = this.gradebook.mode === "normal" ? this.log.read() : []
    const last = entries.findLast((entry) => "name" in entry)?.log
    if (!last) return `${randomKey(6)}+0`
    const [seed, round] = last.split("+")
    return entries.some(({ log, question }) => log === last && question) ? `${seed}+${Number(round) + 1}+${randomKey(4)}` : last
  }

  get student() {
    return this.gradebook.student
  }

  get atWork() {
    return true
  }

  get obstacle() {
    return ""
  }

  /** @param {any} step */
  variantNumber(step) {
    const [seed, round] = (this.key ?? "").split("+")
    const count = step.variants.length
    return this.record(step).variant ?? (variantOf(this.student + seed, step.id, count) + (Number(round) || 0)) % count
  }

  get hasOutdated() {
    return super.hasOutdated || (this.outdated && this.untried.length > 0)
  }

  get percent() {
    return Math.round((10000 * this.score) / this.outOf) / 100
  }

  /** Send all that any tab of this browser knows, so that an older tab cannot lower the grade. */
  report() {
    this.refresh()
    if (this.gradebook.mode !== "normal") return
    const interactions = this.questions.map((step) => this.interaction(step))
    this.gradebook.note(interactions, this.place())
    this.gradebook.report(written(this), Math.max(this.percent, this.least), !this.untried.length)
  }

  /** A question's row in the site's reports. @param {any} step */
  interaction(step) {
    const { given, seen } = this.record(step)
    const plain = { useGrouping: false, maximumSignificantDigits: 7 }
    return {
      id: encodeURIComponent(step.id).slice(0, 255),
      type: TYPES[step.answer.kind],
      weighting: step.answer.marks,
      ...(given && { student_response: given.map((value) => value.toLocaleString("en", plain)).join() }),
      ...((given || seen) && { result: this.right(step) ? "correct" : "wrong" }),
    }
  }

  /** @param {any} step @param {import("lsqlab/study/marks.js").Answer} answer */
  enter(step, answer) {
    super.enter(step, answer)
    this.unconfirmed = true
    this.report()
  }

  /** A tab in which nothing was answered sends nothing more, since the student may have gone on elsewhere. */
  resend() {
    if (this.unconfirmed || !this.gradebook.taken) this.report()
  }

  get remark() {
    const { mode, taken } = this.gradebook
    if (mode !== "normal") return unscoredWords()[mode]
    if (taken && navigator.onLine !== false) return ""
    return this.log.kept
      ? t`The course site is out of reach. Your answers are safe in this browser. Open this page again when you are online, to send them.`
      : t`The course site is out of reach, and this browser cannot keep your answers. Leave this page open until you are online.`
  }
}
