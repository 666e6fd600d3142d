/** The contents page: why this matters, one live figure, and the lessons in order with the student's progress. */

import { h, pageLink } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { recall } from "lsqlab/page/storage.js"
import { build, fillSlots } from "lsqlab/page/words.js"

export class Contents {
  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    const { catalog } = app.settings
    const { title, text, steps } = app.library.get("contents")
    const thumbnails = app.library.load("thumbnails").catch(() => ({ pictures: {} }))
    const open = (lesson, ...words) =>
      pageLink(`#lesson=${lesson.name}&read=1`, () => app.router.visit(lesson.name, true), ...words)
    const solved = ({ name, questions }) => {
      const sheet = app.answersOf({ ...app.state, list: "article", lesson: name })
      return questions.filter((id) => sheet.record({ id }).solved).length
    }
    const begun = (lesson) => recall(`progress:${lesson.name}`) || solved(lesson)
    const progress = (lesson) => {
      const [count, all] = [solved(lesson), lesson.questions.length]
      const words = !begun(lesson) ? t`Not started` : count === all ? t`Done ✓` : t`${count} of ${all} questions right`
      return h(
        "p.progress",
        { "data-progress": lesson.name },
        all > 0 && h("progress", { value: count, max: all, "aria-hidden": "true" }),
        words,
      )
    }
    const entry = (lesson, i) => {
      const needs = catalog.filter(({ name }) => lesson.needs.includes(name)).map((each) => each.title)
      const picture = h("span.no-picture")
      thumbnails.then(
        ({ pictures }) => pictures[lesson.name] && picture.replaceWith(h("img", { src: pictures[lesson.name], alt: "" })),
      )
      const heading = h("b", {}, `${i + 1} · ${lesson.title}`)
      const after = h("small", {}, needs.length ? t`Take first: ${needs.join(", ")}` : t`Needs no other lesson`)
      return h("li", {}, open(lesson, picture, heading, h("span", {}, lesson.headline)), after, progress(lesson))
    }
    const group = (name) => [
      h("h2", {}, name),
      h(
        "ul",
        {},
        catalog.map((lesson, i) => lesson.group === name && entry(lesson, i)),
      ),
    ]
    const unfinished = catalog.filter((lesson) => !begun(lesson) || solved(lesson) < lesson.questions.length)
    const next = unfinished.findLast(begun) ?? unfinished[0] ?? catalog[0]
    const start = open(next, catalog.some(begun) ? t`Go on with ${next.title} ›` : t`Start with ${next.title} ›`)
    start.className = "start"
    this.caption = h("p.hero-caption", {}, build(steps[0].caption))
    const lessons = h("div.lessons", {}, [...new Set(catalog.map((lesson) => lesson.group))].flatMap(group))
    this.element = h(
      "div.contents",
      { tabindex: -1 },
      h("div.intro", {}, h("h1", {}, title), build(text), start),
      this.caption,
      lessons,
    )
  }

  show() {}

  painted(_state, frame) {
    fillSlots(this.caption, frame.readouts)
  }
}
