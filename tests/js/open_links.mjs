/** Prints what the page would ask its host for, at each of the given links. */

import { subjectOf } from "lsqlab/page/figure_state.js"

import { given, Page } from "./page.mjs"

const pages = await Promise.all(given.links.map((link) => new Page().open(link)))
console.log(JSON.stringify(pages.map(({ state, library }) => subjectOf(state, library.lesson(state.lesson)))))
