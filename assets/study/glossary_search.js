/** Finds glossary entries for what a reader has typed. */

/** Capitals, hyphens and American spelling make no difference. @param {string} text */
const simplified = (text) =>
  text
    .toLowerCase()
    .replace(/[\s\p{Pd}]+/gu, " ")
    .replaceAll("iz", "is")
    .trim()

/**
 * The entries with exactly that name, then those whose name holds it, then those whose meaning does.
 * @template {{names: string[], meaning: string}} Entry
 * @param {Entry[]} entries @param {string} typed @returns {Entry[]}
 */
export function search(entries, typed) {
  const sought = simplified(typed)
  const named = (/** @type {(name: string) => boolean} */ fits) => entries.filter(({ names }) => names.map(simplified).some(fits))
  const explained = entries.filter(({ meaning }) => simplified(meaning).includes(sought))
  return [...new Set([...named((name) => name === sought), ...named((name) => name.includes(sought)), ...explained])]
}
