/** The hand-in file, which viz/homework/handins.py marks. It also loads back into the page. */

import { t } from "lsqlab/page/say.js"
import { parsed } from "lsqlab/page/storage.js"
import { carryOver, isSameHomework } from "lsqlab/study/fingerprints.js"
import { attemptsOfFormat1 } from "lsqlab/study/format1.js"
import { randomKey } from "lsqlab/study/log.js"
import { variantOf } from "lsqlab/study/marks.js"
import { entriesFor } from "lsqlab/study/work.js"

/** @typedef {import("lsqlab/study/homework.js").Homework} Homework */

const KIND = "lsqlab hand-in"
const FORMAT = 2
export const MOST_BYTES = 1_000_000
const MOST_QUESTIONS = 200

/** @param {Homework} homework */
export function handIn(homework) {
  homework.refresh()
  const { lecture, student, score, fingerprints: questions, attempts } = homework
  const about = { kind: KIND, format: FORMAT, title: lecture.title, student, saved: new Date().toISOString() }
  const logs = [...new Set(attempts.map(({ log }) => log))]
  return JSON.stringify({
    ...about,
    score,
    out_of: homework.outOf,
    logs: logs.length ? logs : homework.keys,
    questions,
    attempts,
  })
}

/** @param {any} list @param {string} type */
const allOf = (list, type) => Array.isArray(list) && list.every((item) => typeof item === type)

/** @param {any} attempt */
const isSound = (attempt) =>
  allOf([attempt?.uid, attempt?.log, attempt?.question, attempt?.id, attempt?.drawn, attempt?.typed ?? ""], "string") &&
  allOf([attempt.at, attempt.tries ?? 0], "number") &&
  allOf(attempt.chose ?? [], "string") &&
  allOf(attempt.given ?? [], "number")

/** The file in today's format. Only the title tells two sheets of choices in format 1 apart. @param {any} file @param {Homework} homework */
function migrated(file, { lecture, questions, fingerprints }) {
  if (file.format !== 1) return file
  const ours = file.sheet === lecture.format1Sheet && (file.title === lecture.title || questions.some((step) => step.state))
  const [log, at] = [randomKey(), Date.parse(file.saved) || 0]
  const attempts = attemptsOfFormat1(questions, file.student, ({ id }) => file.answers?.[id])
  return { ...file, questions: ours ? fingerprints : [], attempts: attempts.map((attempt) => ({ ...attempt, log, at })) }
}

/**
 * Add a file's attempts to the log, and go on as its student.
 * @param {Homework} homework @param {string} text @returns {string} a sentence on why it cannot be, or nothing
 */
export function loadHandIn(homework, text) {
  const read = parsed(text)
  if (read?.kind !== KIND || typeof read.student !== "string" || !read.student.trim())
    return t`That is not a file that Hand in saved, or it is damaged.`
  if (![1, FORMAT].includes(read.format)) return t`That file comes from a newer version of this page.`
  const { questions, attempts, student, title } = migrated(read, homework)
  if (!allOf(questions, "string") || questions.length > MOST_QUESTIONS || !Array.isArray(attempts) || !attempts.every(isSound))
    return t`That file is damaged.`
  if (!isSameHomework(questions, homework.fingerprints, title === homework.lecture.title))
    return t`That file answers another homework: “${String(title).slice(0, 60)}”.`
  const carried = carryOver(questions, homework.fingerprints)
  const entries = attempts.flatMap(({ uid, at, log, question, id, drawn, given, typed, chose, values, seen, tries }) => {
    const step = homework.questions.find(({ fingerprint }) => fingerprint === carried.get(question))
    if (!step) return []
    const variant = variantOf(drawn, id, step.variants.length)
    return { uid, at, log, question: step.fingerprint, id, drawn, variant, given, typed, chose, values, seen, tries }
  })
  homework.refresh()
  // An attempt that is here already keeps its key, and that key keeps a name that has been corrected since.
  const keys = [...new Set(entries.map(({ uid, log }) => homework.log.entries.get(uid)?.log ?? log))]
  const name = keys.map((key) => homework.work.names.get(key)).find(Boolean) ?? student.trim()
  const labels = keys.filter((key) => !homework.work.names.get(key)).map((log) => ({ log, name }))
  homework.log.add([...labels, ...entriesFor(homework.fingerprints, entries)])
  homework.changeStudent(name)
  return ""
}
