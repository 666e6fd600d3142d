/** The part of the state that says where the visitor is: in which lesson, and at which step of which list. */

/**
 * @typedef {object} Location
 * @property {string} lesson
 * @property {"steps" | "slides" | "article" | "contents" | "summary" | "review"} list the steps that `number` counts through
 * @property {number} number from 1; 0 is a lesson's opening, or a detour from a lecture
 * @property {number} slide the lecture's step to come back to
 * @property {boolean} read whether the list is laid out as one article
 */

/** A figure outside any step, with the list that runs under it. @param {Protocol.Settings} settings @returns {Pick<Location, "list" | "number" | "read">} */
export const outsideSteps = ({ lecture }) => ({ list: lecture ? "slides" : "steps", number: 0, read: false })

/** Whether this is one of the two pages that a route ends with. @param {string | null} list @returns {list is "summary" | "review"} */
export const endsRoute = (list) => list === "summary" || list === "review"

/** What has its own entry in the browser's history, and its own Undo. @param {Location} location */
export const pageOf = ({ list, lesson, read }) => `${list === "contents" || endsRoute(list) ? `:${list}` : lesson} ${read}`
