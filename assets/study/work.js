/** Reads a homework's log: who has worked here, and their attempts at the questions as they now stand. */

import { carryOver, isSameHomework } from "lsqlab/study/fingerprints.js"
import { hashed, identity } from "lsqlab/study/marks.js"

/** @typedef {import("lsqlab/study/log.js").Entry} Entry */
/** @typedef {import("lsqlab/study/marks.js").Attempt} Attempt */

/**
 * The entries that put these attempts in a log. They point to an entry for the version of the sheet that they answer.
 * @param {string[]} questions the fingerprints of that version @param {Partial<Attempt>[]} attempts @returns {Partial<Entry>[]}
 */
export function entriesFor(questions, attempts) {
  const sheet = `sheet-${hashed(questions.join())}-${hashed(questions.join(" "))}`
  return attempts.length ? [{ uid: sheet, questions }, ...attempts.map((attempt) => ({ ...attempt, sheet }))] : []
}

export class Work {
  /** @param {Entry[]} entries oldest first: versions of the sheet, names for a student's key, and attempts @param {any[]} steps the questions */
  constructor(entries, steps) {
    const now = new Map(steps.map((step) => [step.fingerprint, step]))
    const versions = entries.filter(({ questions }) => questions && isSameHomework(questions, [...now.keys()], true))
    const carried = new Map(versions.map(({ uid, questions }) => [uid, carryOver(questions, [...now.keys()])]))
    /** The latest name of each key. @type {Map<string, string>} */
    this.names = new Map(entries.filter((entry) => "name" in entry).map(({ log, name }) => [log, name]))
    /** @type {Attempt[]} */
    this.attempts = []
    /** Attempts at questions that have since been changed. They stay in the log, in case the change is taken back. @type {Attempt[]} */
    this.outdated = []
    for (const { sheet, ...rest } of entries.filter(({ sheet }) => carried.has(sheet))) {
      const attempt = /** @type {Attempt} */ (rest)
      const question = carried.get(sheet)?.get(attempt.question) ?? ""
      if (now.get(question)?.variants[attempt.variant]) this.attempts.push({ ...attempt, question })
      else this.outdated.push(attempt)
    }
  }

  /** All the keys of the student who has this one. One name is one student. @param {string | undefined} key */
  keysOf(key) {
    if (!key) return []
    const name = identity(this.names.get(key) ?? "")
    return name ? [...this.names].filter(([, other]) => identity(other) === name).map(([each]) => each) : [key]
  }

  /** The key of the latest work that has no name. */
  get nameless() {
    return this.attempts.findLast(({ log }) => !this.names.get(log))?.log
  }

  /** The names under which there is work. */
  get students() {
    return [...new Set(this.attempts.flatMap(({ log }) => this.names.get(log) || []))]
  }
}
