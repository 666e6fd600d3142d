/** Follows questions from one version of a homework to another, as viz/homework/fingerprints.py does. */

const [ID, SETUP, WORDS, CHOICES] = [
  [0, 3],
  [3, 7],
  [7, 11],
  [11, 14],
]

/** @param {string} old @param {string} now @param {number[][]} parts */
const agree = (old, now, parts) => [SETUP, ...parts].every((part) => old.slice(...part) === now.slice(...part))

/**
 * The question that each old one has become: itself, moved, or mended in its words or in its choices.
 * @param {string[]} old @param {string[]} now @returns {Map<string, string>}
 */
export function carryOver(old, now) {
  const [found, free] = [new Map(), new Set(now)]
  for (const parts of [
    [ID, WORDS, CHOICES],
    [WORDS, CHOICES],
    [ID, WORDS],
    [ID, CHOICES],
  ])
    for (const before of old) {
      const after = !found.has(before) && [...free].find((each) => agree(before, each, parts))
      if (after && free.delete(after)) found.set(before, after)
    }
  return found
}

/**
 * Under one title, one sure match is enough. Choices such as Yes and No alone are no sure match.
 * @param {string[]} old @param {string[]} now @param {boolean} sameTitle
 */
export function isSameHomework(old, now, sameTitle) {
  const sure = [...carryOver(old, now)].filter(([before, after]) => before.endsWith(".") || agree(before, after, [WORDS]))
  return sure.length > 0 && (sameTitle || (sure.length === old.length && old.length === now.length))
}
