/** Answers in format 1, which kept only the last answer to each question, as entries of a log. */

import { keysUnder, parsed, recall } from "lsqlab/page/storage.js"
import { randomKey } from "lsqlab/study/log.js"
import { chosen, hashed, identity, variantOf } from "lsqlab/study/marks.js"
import { entriesFor } from "lsqlab/study/work.js"

/** @typedef {import("lsqlab/study/homework.js").Homework} Homework */
/** @typedef {import("lsqlab/study/marks.js").Answer} Answer */

/**
 * Each has a uid that comes from its content, so that it enters a log only once.
 * @param {any[]} steps @param {string} drawn @param {(step: any, i: number) => Answer | undefined} answerTo
 * @returns {Partial<import("lsqlab/study/marks.js").Attempt>[]}
 */
export function attemptsOfFormat1(steps, drawn, answerTo) {
  return steps.flatMap((step, i) => {
    const { given, typed, values, seen } = answerTo(step, i) ?? {}
    const { id, fingerprint: question } = step
    const uid = `${question}-${hashed(identity(drawn))}-${hashed(JSON.stringify([given, seen]))}`
    const [variant, chose] = [variantOf(drawn, id, step.variants.length), chosen(given, step)]
    return given || seen ? { uid, at: 1, question, id, drawn, variant, chose, given, typed, values, seen } : []
  })
}

/** What this browser holds of the homework in format 1, which is left where it is. @param {Homework} homework */
export function storedInFormat1({ lecture, log, questions, fingerprints }) {
  const prefix = `sheet:${lecture.format1Sheet}:`
  const students = keysUnder(prefix).flatMap((key) =>
    questions.filter(({ id }) => key.endsWith(`:${id}`)).map(({ id }) => key.slice(0, -id.length - 1)),
  )
  const last = recall(`student:${lecture.format1Sheet}`) ?? ""
  return [...new Set(students)].flatMap((student) => {
    const uid = `format-1-${student}`
    const name = identity(last) === student ? last : student
    const key = log.read().find((entry) => entry.uid === uid)?.log ?? randomKey()
    const attempts = attemptsOfFormat1(questions, name, ({ id }) => parsed(recall(`${prefix}${student}:${id}`)))
    const keyed = attempts.map((attempt) => ({ ...attempt, log: key }))
    return [{ uid, at: 0, log: key, name }, ...entriesFor(fingerprints, keyed)]
  })
}
