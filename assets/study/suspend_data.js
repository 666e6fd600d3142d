/** A student's standing with each question, in the 4,096 characters that a SCORM 1.2 site keeps. */

import { parsed } from "lsqlab/page/storage.js"
import { carryOver } from "lsqlab/study/fingerprints.js"
import { attemptsOfFormat1 } from "lsqlab/study/format1.js"
import { chosen, hashed, isRight } from "lsqlab/study/marks.js"

/** @typedef {import("lsqlab/study/homework.js").Homework} Homework */
/** @typedef {Partial<import("lsqlab/study/marks.js").Attempt>} Attempt */

const FORMAT = "2"
const MOST_CHARACTERS = 4095

/** As few digits as keep the verdict, from this many up. @param {number[]} given @param {number[][]} accept @param {number} digits */
function shortened(given, accept, digits) {
  for (; ; digits++) {
    const short = given.map((value) => Number(value.toPrecision(digits)))
    if (isRight(short, accept) === isRight(given, accept)) return short
  }
}

/**
 * "2|key|fingerprint,variant,seen,tries,choices,numbers…;…". A question that is untried has only its fingerprint.
 * @param {Homework} homework @returns {string}
 */
export function written(homework, digits = 7) {
  const rows = homework.questions.map((step) => {
    const { given = [], seen, variant, tries = 0 } = homework.record(step)
    if (variant === undefined) return step.fingerprint
    const numbers = shortened(given, homework.variant(step).accept, digits)
    return [step.fingerprint, variant, seen ? 1 : "", Math.min(tries, 99), chosen(given, step)?.join(""), ...numbers].join()
  })
  const text = [FORMAT, homework.key, rows.join(";")].join("|")
  return text.length > MOST_CHARACTERS && digits > 2 ? written(homework, digits - 1) : text
}

/**
 * Format 1 names only the whole sheet. If that has changed, the answers that are still right in their place are kept.
 * @param {any[]} stored @param {Homework} homework @returns {Attempt[]}
 */
function readFormat1([sheet, ...rows], { lecture, questions, student }) {
  const answerTo = (_step, i) =>
    rows[i] && { seen: Boolean(rows[i][0]), given: rows[i].length > 1 ? rows[i].slice(1) : undefined }
  const stillRight = ({ question, variant = 0, given }) =>
    isRight(given, questions.find((step) => step.fingerprint === question).variants[variant].accept)
  return attemptsOfFormat1(questions, student, answerTo).filter(
    (attempt) => sheet === lecture.format1Sheet || stillRight(/** @type {any} */ (attempt)),
  )
}

/**
 * The key of the attempt that the site holds, its answers, and whether any is to a question that has changed.
 * The site keeps no times. So an answer comes before any in the browser's own log, and the sight of the right one after.
 * @param {string} text @param {Homework} homework @returns {{key: string, attempts: Attempt[], outdated: boolean} | undefined}
 */
export function read(text, homework) {
  const stored = parsed(text)
  if (Array.isArray(stored) && stored.slice(1).every(Array.isArray)) {
    const key = `+0+${hashed(text)}`
    const attempts = readFormat1(stored, homework).map((attempt) => ({ ...attempt, uid: `${key}-${attempt.uid}`, log: key }))
    return { key, attempts, outdated: stored[0] !== homework.lecture.format1Sheet }
  }
  const [format, key, body] = text.trim().split("|")
  if (format !== FORMAT || !body) return undefined
  const rows = body.split(";").map((row) => row.split(","))
  const old = rows.map(([fingerprint]) => fingerprint)
  const carried = carryOver(old, homework.fingerprints)
  const tried = rows.filter((row) => row.length > 1)
  const attempts = tried.flatMap(([fingerprint, variant, seen, tries, chose, ...given]) => {
    const question = carried.get(fingerprint)
    const asked = { log: key, question, id: "", drawn: "", variant: Number(variant) }
    const checked = { tries: Number(tries), chose: chose.match(/.{4}/g) ?? [], given: given.map(Number) }
    const answer = { ...asked, ...checked, uid: `${key}-${question}-${tries}-${chose}-${given}`, at: 1 }
    const sight = { ...asked, uid: `${key}-${question}-seen`, seen: true }
    return question ? [...(given.length ? [answer] : []), ...(seen ? [sight] : [])] : []
  })
  return { key, attempts, outdated: tried.some(([fingerprint]) => !carried.has(fingerprint)) }
}
