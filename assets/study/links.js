/** Links to an article, to the pages that end a route, and to the contents. Each keeps the route if it is opened in a new tab. */

import { onRoute } from "lsqlab/page/address.js"
import { pageLink } from "lsqlab/page/dom.js"

/** @typedef {import("lsqlab/page/app.js").App} App */

/** @param {App} app @param {string} name @param {any} words */
export const lessonLink = (app, name, words) =>
  pageLink(onRoute(`#lesson=${name}&read=1`, app.state), () => app.router.visit(name, true), words)

/** @param {App} app @param {"summary" | "review"} list @param {any} words */
export const endingLink = (app, list, words) =>
  pageLink(onRoute(`#read=${list}`, app.state), () => app.router.visitEnding(list), words)

/** @param {App} app @param {any} words */
export const contentsLink = (app, words) =>
  pageLink(onRoute("#lesson=", app.state), () => app.router.go((state) => app.course.contents(state)), words)
