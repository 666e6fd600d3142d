/** The part of the state that says how the page is shown. A link carries all of it, and neither a move nor Undo changes it. */

/**
 * @typedef {object} Display
 * @property {string | null} theme as the address asks
 * @property {boolean} present
 * @property {boolean} embed
 * @property {string | null} route the one that the menu and Next follow
 */

/** @param {Display} state @returns {Display} */
export const displayOf = ({ theme, present, embed, route }) => ({ theme, present, embed, route })

/** @param {URLSearchParams} keys an address's @returns {Omit<Display, "route">} */
export const displayIn = (keys) => ({
  theme: ["light", "dark"].find((theme) => theme === keys.get("theme")) ?? null,
  present: keys.get("present") === "1",
  embed: keys.get("embed") === "1",
})
