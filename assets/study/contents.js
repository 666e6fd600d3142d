/** The contents page: why this matters, one live figure, the routes, and the lessons in order with the student's progress. */

import { button, h } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { recall } from "lsqlab/page/storage.js"
import { build, fillSlots } from "lsqlab/page/words.js"
import { endingLink, lessonLink } from "lsqlab/study/links.js"
import { endings } from "lsqlab/study/route_ending.js"

/** @typedef {import("lsqlab/page/state.js").State} State */

/** @typedef {{begun: boolean, right: number, all: number}} Progress */

/** @param {string} name @param {Progress} progress */
function progressBar(name, { begun, right, all }) {
  const words = !begun ? t`Not started` : right === all ? t`Done ✓` : t`${right} of ${all} questions right`
  const bar = all > 0 && h("progress", { value: right, max: all, "aria-hidden": "true" })
  return h("p.progress", { "data-progress": name }, bar, words)
}

/** A heading and a list for each group of a site's other pages. @param {Protocol.Settings["links"]} links */
function linkLists(links = []) {
  const item = ({ href, title, text }) => h("li", {}, h("a", { href }, h("b", {}, title), h("span", {}, text)))
  return [...new Set(links.map((link) => link.group))].flatMap((group) => [
    h("h2", {}, group),
    h("ul.links", {}, links.filter((link) => link.group === group).map(item)),
  ])
}

export class Contents {
  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    const { catalog, routes } = app.settings
    const { title, text, steps } = app.library.get("contents")
    this.app = app
    this.thumbnails = app.library.load("thumbnails").catch(() => ({ pictures: {} }))
    const everything = { name: null, title: t`All the lessons`, text: t`Everything here, in teaching order.`, lessons: catalog }
    this.choices = [everything, ...routes].map(({ name, title, text, lessons }) =>
      button(
        [h("b", {}, title), h("span", {}, text), h("small", {}, t`Lessons: ${lessons.length}`)],
        () => app.router.go(() => ({ route: name }), {}),
        { "data-route": name ?? "" },
      ),
    )
    const isChoice = routes.some((route) => route.lessons.length < catalog.length)
    const heading = t`Choose a route`
    const chooser = [h("h2", {}, heading), h("div.routes", { role: "group", "aria-label": heading }, this.choices)]
    this.start = h("div")
    this.listed = h("div")
    this.caption = h("p.hero-caption", {}, build(steps[0].caption))
    this.element = h(
      "div.contents",
      { tabindex: -1 },
      h("div.intro", {}, h("h1", {}, title), build(text), this.start),
      this.caption,
      h("div.lessons", {}, isChoice && chooser, this.listed, linkLists(app.settings.links)),
    )
    /** The route that is listed. @type {string | null | undefined} */
    this.route = undefined
  }

  /** @param {State} place of an article or a review @param {string[]} questions @returns {Progress} */
  progress(place, questions) {
    const answers = this.app.answersOf(place)
    const right = questions.filter((id) => answers.record({ id }).solved).length
    return { begun: right > 0 || Boolean(recall(answers.key)), right, all: questions.length }
  }

  /** @param {State} state */
  show(state) {
    if (state.route === this.route) return
    this.route = state.route
    const { app } = this
    const [route, lessons] = [app.course.route(state), app.course.lessons(state)]
    for (const choice of this.choices) choice.setAttribute("aria-pressed", String(choice.dataset.route === (state.route ?? "")))
    const progress = lessons.map(({ name, questions }) => this.progress({ ...state, list: "article", lesson: name }, questions))

    const entry = (lesson, i) => {
      const needs = lessons.filter(({ name }) => lesson.needs.includes(name)).map((each) => each.title)
      const picture = h("span.no-picture")
      this.thumbnails.then(
        ({ pictures }) => pictures[lesson.name] && picture.replaceWith(h("img", { src: pictures[lesson.name], alt: "" })),
      )
      const words = [picture, h("b", {}, `${i + 1} · ${lesson.title}`), h("span", {}, lesson.headline)]
      const after = h("small", {}, needs.length ? t`Take first: ${needs.join(", ")}` : t`Needs no other lesson`)
      return h("li", {}, lessonLink(app, lesson.name, words), after, progressBar(lesson.name, progress[i]))
    }
    const group = (name) => [
      h("h2", {}, name),
      h(
        "ul",
        {},
        lessons.map((lesson, i) => lesson.group === name && entry(lesson, i)),
      ),
    ]
    const groups = [...new Set(lessons.map((lesson) => lesson.group))].flatMap(group)
    this.listed.replaceChildren(...groups, ...(route ? this.ending(state, route) : []))

    const unfinished = lessons.filter((_, i) => !progress[i].begun || progress[i].right < progress[i].all)
    const begun = lessons.filter((_, i) => progress[i].begun)
    const next = unfinished.findLast((lesson) => begun.includes(lesson)) ?? unfinished[0] ?? lessons[0]
    const start =
      route && !unfinished.length
        ? endingLink(app, "summary", t`Go on with ${t`Summary sheet`} ›`)
        : lessonLink(app, next.name, begun.length ? t`Go on with ${next.title} ›` : t`Start with ${next.title} ›`)
    start.className = "start"
    this.start.replaceChildren(start)
  }

  /** @param {State} state @param {Protocol.Route} route */
  ending(state, route) {
    const progress = progressBar("review", this.progress({ ...state, list: "review" }, route.questions))
    const entry = ({ list, title, text }) =>
      h("li", {}, endingLink(this.app, list, [h("b", {}, title), h("span", {}, text)]), list === "review" && progress)
    return [h("h2", {}, t`To finish`), h("ul.endings", {}, endings().map(entry))]
  }

  painted(_state, frame) {
    fillSlots(this.caption, frame.readouts)
  }
}
