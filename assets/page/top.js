/** The bar along the top: the menu of lessons, the ways to study one, and the tools. */

import { DataDialog } from "lsqlab/data/dialog.js"
import { onRoute } from "lsqlab/page/address.js"
import { button, closeWhenDone, dropDown, h, pageLink, required, setText } from "lsqlab/page/dom.js"
import { DATA_PRESET } from "lsqlab/page/figure_state.js"
import { t } from "lsqlab/page/say.js"
import { shareMenu } from "lsqlab/page/share.js"
import { contentsLink, endingLink } from "lsqlab/study/links.js"
import { endings, endingTitle } from "lsqlab/study/route_ending.js"

export class TopBar {
  /** @param {import("lsqlab/page/app.js").App} app @param {import("lsqlab/page/shell.js").Shell} shell */
  constructor(app, shell) {
    const { catalog, guest } = app.settings
    const { router } = app
    this.app = app
    this.brand = h("span.brand")
    this.here = h("span")
    const menu = dropDown("lessons-menu", shell.element, this.here)
    this.menu = required(menu.querySelector(".menu"))
    /** The menu's links, by the lesson or the page that they lead to. @type {Map<string, HTMLElement>} */
    this.links = new Map()
    /** The lessons that it lists. @type {Protocol.CatalogEntry[] | undefined} */
    this.listed = undefined
    this.listLessons(app.state)
    const nav = h("nav", { "aria-label": t`Lessons`, hidden: catalog.length < 2 }, menu)

    this.explore = button(t`Explore`, () => router.layOut(false))
    this.read = button(t`Read`, () => router.layOut(true))
    this.practise = button(t`Practise`, () => router.layOut(true, true))
    this.modes = h("div.modes", { role: "group", "aria-label": t`Ways to study` }, this.explore, this.read, this.practise)

    const dialog = new DataDialog({
      root: shell.element,
      ask: (request) => app.ask(request),
      limit: app.settings.limit,
      privacy: app.host.privacy?.() ?? "",
      loaded: () => app.state.data,
      use: (data) => this.useData(data),
    })
    this.data = button(t`Your data`, () => dialog.open())
    shell.element.addEventListener("dragover", (event) => event.preventDefault())
    shell.element.addEventListener("drop", (event) => {
      const [file] = event.dataTransfer.files
      if (file) event.preventDefault()
      if (file && !this.data.hidden) dialog.read(file)
    })
    const present = () => {
      const { list, lesson, read } = app.state
      this.present.blur()
      app.store.change({ present: true })
      if (list === "slides")
        router.go((state) => ({ ...(app.course.current(state)?.answer && app.course.at(state, state.number)), read: false }), {})
      else if (read || list === "contents") router.visit(lesson, false)
    }
    this.present = button(t`Present`, present, { class: "present" })
    const theme = button("◐", () => shell.theme.flip(), { "aria-label": t`Switch between light and dark` })
    const glossary = !guest && button(t`Glossary`, () => shell.glossary.open())
    const tools = h(
      "div.tools",
      {},
      glossary,
      this.data,
      shareMenu(app, shell.element),
      shell.speaker.button,
      this.present,
      theme,
    )
    // On a phone the tools fold away behind one button.
    const setOpen = (open) => unfold.setAttribute("aria-expanded", String(tools.classList.toggle("open", open)))
    const unfold = button("⋯", () => setOpen(!tools.classList.contains("open")), {
      class: "unfold",
      "aria-label": t`Tools`,
      "aria-expanded": "false",
    })
    closeWhenDone(tools, unfold, shell.element, () => setOpen(false))
    this.element = h(guest ? "div.top" : "header.top", {}, this.brand, nav, this.modes, unfold, tools)
  }

  /** Fill the menu with the lessons of the state's route. @param {import("lsqlab/page/state.js").State} state */
  listLessons(state) {
    const { app } = this
    const { catalog, lecture } = app.settings
    const lessons = (this.listed = app.course.lessons(state))
    const name = ["lsq", h("b", {}, "lab")]
    this.brand.replaceChildren(...(catalog.length > 1 ? [contentsLink(app, h("span", {}, name))] : name))
    this.menu.classList.toggle("on-route", Boolean(state.route))
    this.links.clear()
    const entry = (key, link, text) => {
      this.links.set(key, link)
      return h("li", {}, link, h("small", {}, text))
    }
    const toLesson = ({ name, title, headline }) =>
      entry(
        name,
        pageLink(onRoute(`#lesson=${name}`, state), () => app.router.visit(name), title),
        headline,
      )
    const toEnding = ({ list, title, text }) => entry(`:${list}`, endingLink(app, list, title), text)
    const group = (title, entries) => h("div", {}, h("p.group", {}, title), h("ul", {}, entries))
    const titles = [...new Set(lessons.map((lesson) => lesson.group))]
    const toLecture = () => app.router.go((now) => ({ ...app.course.at(now, now.slide || 1, "slides"), read: false }))
    this.menu.replaceChildren(
      h("p.elsewhere", {}, contentsLink(app, t`Contents`), lecture && pageLink("#slide=1", toLecture, lecture.title)),
      ...titles.map((title) => group(title, lessons.filter((lesson) => lesson.group === title).map(toLesson))),
      ...(state.route ? [group(t`To finish`, endings().map(toEnding))] : []),
    )
  }

  /** Show the data just loaded, in this lesson if it takes any. */
  useData(loaded) {
    const { app } = this
    const takers = app.settings.catalog.filter((lesson) => lesson.takesData)
    const { name } = takers.find((lesson) => lesson.name === app.state.lesson) ?? takers[0]
    return app.router.show({ lesson: name, preset: DATA_PRESET, values: {}, data: { ...loaded, points: undefined } })
  }

  /** @param {import("lsqlab/page/state.js").State} state */
  show(state) {
    const { list, lesson, read, number } = state
    const { catalog, guest, lecture } = this.app.settings
    const lessons = this.app.course.lessons(state)
    if (lessons !== this.listed) this.listLessons(state)
    const ending = endingTitle(state)
    const entry = list === "contents" || ending ? undefined : catalog.find(({ name }) => name === lesson)
    const place = lessons.findIndex(({ name }) => name === lesson) + 1
    const title = entry && (place ? `${place} · ${entry.title}` : entry.title)
    const lectured = list === "slides" && number > 0
    setText(this.here, lectured && lecture ? lecture.title : (title ?? ending ?? t`Lessons`))
    for (const [key, link] of this.links)
      link.setAttribute("aria-current", key === (entry?.name ?? `:${list}`) ? "page" : "false")
    const practising = list === "article" && number >= this.app.library.get("article", lesson).practice
    this.modes.hidden = Boolean(guest) || !entry || !(lectured || entry.hasArticle)
    this.practise.hidden = lectured || !entry?.questions.length
    setText(this.explore, lectured ? t`Slides` : t`Explore`)
    setText(this.read, lectured ? t`Handout` : t`Read`)
    this.explore.setAttribute("aria-pressed", String(!read))
    this.read.setAttribute("aria-pressed", String(read && !practising))
    this.practise.setAttribute("aria-pressed", String(practising))
    this.data.hidden = !this.app.host.complete || !catalog.some((each) => each.takesData)
  }
}
