/** The two pages that a route ends with: its summary, which prints on one side, and its review. */

import { button, h } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { contentsLink, endingLink } from "lsqlab/study/links.js"

/** What the contents and the menu say of them. @returns {{list: "summary" | "review", title: string, text: string}[]} */
export const endings = () => [
  { list: "summary", title: t`Summary sheet`, text: t`The formulas and terms, on one page that you can print` },
  { list: "review", title: t`Review`, text: t`Mixed questions, worded as in an exam` },
]

/** @param {import("lsqlab/page/state.js").State} state @returns {string | undefined} if it is on one of them */
export const endingTitle = (state) => endings().find(({ list }) => list === state.list)?.title

/**
 * @param {import("lsqlab/page/app.js").App} app @param {import("lsqlab/page/state.js").State} state
 * @param {HTMLElement[]} cards
 */
export function endingPage(app, state, cards) {
  const page = (...parts) =>
    h(
      `article.ending.${state.list}`,
      { tabindex: -1 },
      h("h1", {}, `${endingTitle(state)} · ${app.course.route(state)?.title}`),
      parts,
    )
  if (state.list === "summary")
    return page(
      h(
        "p.needs",
        {},
        button(t`Print`, () => print()),
      ),
      h("div.sections", {}, cards),
      h("p.onward", {}, endingLink(app, "review", t`Next: ${t`Review`} ›`)),
    )
  return page(
    h("p.needs", {}, t`Work these on paper, with a calculator. They come from the whole route.`),
    cards,
    app.settings.catalog.length > 1 && h("p.onward", {}, contentsLink(app, t`Contents`)),
  )
}
