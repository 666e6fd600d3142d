/** The part of the state that says how the page is shown. A link carries all of it, and neither a move nor Undo changes it. */

/**
 * @typedef {object} Display
 * @property {string | null} theme as the address asks
 * @property {boolean} present
 * @property {boolean} embed
 */

/** @param {Display} state @returns {Display} */
export const displayOf = ({ theme, present, embed }) => ({ theme, present, embed })

/** @param {URLSearchParams} keys an address's @returns {Display} */
export const displayIn = (keys) => ({
  theme: ["light", "dark"].find((theme) => theme === keys.get("theme")) ?? null,
  present: keys.get("present") === "1",
  embed: keys.get("embed") === "1",
})
