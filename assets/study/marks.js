/** What a student's attempts come to. What is right comes from viz/course/answers.py, as intervals. */

/**
 * What one press of Check or of Give up hands over.
 * @typedef {object} Answer
 * @property {number[]} [given] the numbers that are compared; a give-up has none
 * @property {string} [typed]
 * @property {Record<string, any>} [values] the controls that the student may move, when a goal was checked
 * @property {number} [tries] how many answers have now been checked
 * @property {boolean} [seen] whether the right answer was then shown
 */

/**
 * An answer to a homework's question, with all that it is judged on. It is never changed.
 * @typedef {object} Asked
 * @property {string} uid
 * @property {number} at the time, in milliseconds
 * @property {string} log the student's key, which a name is only a label for
 * @property {string} question its fingerprint
 * @property {string} id the question's id and
 * @property {string} drawn the student's name that together drew
 * @property {number} variant
 * @property {string[]} [chose] the fingerprint of each choice that was picked
 * @typedef {Answer & Asked} Attempt
 */

/** @typedef {Answer & {variant?: number, solved?: boolean}} Standing where a student stands with one question */

/** @param {number[] | undefined} given @param {number[][]} accept */
export const isRight = (given, accept) =>
  given?.length === accept.length && accept.every(([low, high], i) => low <= given[i] && given[i] <= high)

/** The same for any capitals and spacing. `identity` in viz/homework/handins.py agrees. @param {string} student */
export const identity = (student) => student.normalize("NFKC").toLowerCase().split(/\s+/).filter(Boolean).join(" ")

/** FNV-1a, without its weakest bits. @param {string} text */
export function hashed(text) {
  let mixed = 0x811c9dc5
  for (const byte of new TextEncoder().encode(text)) mixed = Math.imul(mixed ^ byte, 0x01000193)
  return mixed >>> 8
}

/** As `variant_of` in viz/homework/handins.py. @param {string} student @param {string} id @param {number} count */
export const variantOf = (student, id, count) => (student ? hashed(`${identity(student)}\n${id}\n`) % count : 0)

/** @param {number[] | undefined} given @param {any} step @returns {string[] | undefined} */
export const chosen = (given, { choiceFingerprints: choices }) =>
  choices.length ? given?.map((place) => choices[place - 1] ?? "") : undefined

/** A choice counts where it stands now. @param {Attempt} attempt @param {any} step */
function givenNow({ given = [], chose = [] }, { choiceFingerprints: choices }) {
  const now = (/** @type {number} */ before, /** @type {number} */ i) => {
    const place = choices.indexOf(chose[i])
    return place >= 0 && place === choices.lastIndexOf(chose[i]) ? place + 1 : before
  }
  return choices.length ? given.map(now).sort((a, b) => a - b) : given
}

/**
 * The first right answer stands, unless the answer was seen before it. Until then the last one does.
 * @param {Attempt[]} attempts oldest first @param {any} step @returns {Standing}
 */
export function standing(attempts, step) {
  /** @type {Standing} */
  let record = {}
  for (const attempt of attempts) {
    const { variant, typed, values, seen } = attempt
    const tries = Math.max(attempt.tries ?? 0, record.tries ?? 0)
    record = attempt.given
      ? { given: givenNow(attempt, step), typed, values, variant, seen, tries }
      : { variant, ...record, seen }
    if (seen || isRight(record.given, step.variants[variant].accept)) break
  }
  return record
}
