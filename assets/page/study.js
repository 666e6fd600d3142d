/** Below the figure: questions, and the folded derivation. */

import { button, h, math, prose } from "lsqlab/page/dom.js"
import { recall, remember } from "lsqlab/page/storage.js"

function question(lesson, { id, ask, answer, state }, go) {
  const key = `answer:${lesson}:${id}`
  const typed = h("textarea", { rows: 2, placeholder: "Your answer. It stays in this browser." })
  typed.value = recall(key) ?? ""
  typed.addEventListener("input", () => remember(key, typed.value))
  const explanation = [h("p", {}, prose(answer)), button("Show it in the figure", () => go(state))]
  return h(
    "div.question",
    {},
    h("label", {}, h("span", {}, prose(ask)), typed),
    h("details", {}, h("summary", {}, "Explanation"), explanation),
  )
}

/** @param {any} lesson its description @param {(state: object) => void} go */
export function study(lesson, go) {
  const parts = lesson.derivation.map((part) => (part.math ? math(part.math) : h("p", {}, prose(part.text))))
  for (const part of parts) if (part.matches(".math")) part.tabIndex = 0 // it may scroll
  return h(
    "section.study",
    { "aria-label": "Questions and derivation" },
    h("h2", {}, "Check yourself"),
    h("div.questions", {}, lesson.questions.map((each) => question(lesson.name, each, go))),
    h("details.derivation", {}, h("summary", {}, "Derivation"), parts),
  )
}
