/** The bar along the top: the menu of lessons, the ways to study one, and the tools. */

import { DataDialog } from "lsqlab/data/dialog.js"
import { button, closeWhenDone, dropDown, h, pageLink, setText } from "lsqlab/page/dom.js"
import { DATA_PRESET } from "lsqlab/page/figure_state.js"
import { t } from "lsqlab/page/say.js"
import { shareMenu } from "lsqlab/page/share.js"

export class TopBar {
  /** @param {import("lsqlab/page/app.js").App} app @param {import("lsqlab/page/shell.js").Shell} shell */
  constructor(app, shell) {
    const { catalog, guest, lecture } = app.settings
    const { router } = app
    this.app = app
    const toContents = (...words) => pageLink("#lesson=", () => router.go((state) => app.course.contents(state)), ...words)
    const name = ["lsq", h("b", {}, "lab")]
    const brand = h("span.brand", {}, catalog.length > 1 ? toContents(h("span", {}, name)) : name)

    this.links = catalog.map((lesson) => pageLink(`#lesson=${lesson.name}`, () => router.visit(lesson.name), lesson.title))
    const entry = (lesson, i) => h("li", {}, this.links[i], h("small", {}, lesson.headline))
    const group = (title) =>
      h(
        "div",
        {},
        h("p.group", {}, title),
        h(
          "ul",
          {},
          catalog.map((lesson, i) => lesson.group === title && entry(lesson, i)),
        ),
      )
    const toLecture = () => router.go((state) => ({ ...app.course.at(state, state.slide || 1, "slides"), read: false }))
    const elsewhere = h("p.elsewhere", {}, toContents(t`Contents`), lecture && pageLink("#slide=1", toLecture, lecture.title))
    this.here = h("span")
    const groups = [...new Set(catalog.map((lesson) => lesson.group))].map(group)
    const menu = dropDown("lessons-menu", shell.element, this.here, elsewhere, groups)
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
    this.element = h(guest ? "div.top" : "header.top", {}, brand, nav, this.modes, unfold, tools)
  }

  /** Show the data just loaded, in this lesson if it takes any. */
  useData(loaded) {
    const { app } = this
    const takers = app.settings.catalog.filter((lesson) => lesson.takesData)
    const { name } = takers.find((lesson) => lesson.name === app.state.lesson) ?? takers[0]
    return app.router.show({ lesson: name, preset: DATA_PRESET, values: {}, data: { ...loaded, points: undefined } })
  }

  /** @param {import("lsqlab/page/state.js").State} state */
  show({ list, lesson, read, number }) {
    const { catalog, guest, lecture } = this.app.settings
    const index = list === "contents" ? -1 : catalog.findIndex(({ name }) => name === lesson)
    const lectured = list === "slides" && number > 0
    setText(this.here, lectured && lecture ? lecture.title : index < 0 ? t`Lessons` : `${index + 1} · ${catalog[index].title}`)
    for (const [i, link] of this.links.entries()) link.setAttribute("aria-current", i === index ? "page" : "false")
    const practising = list === "article" && number >= this.app.library.get("article", lesson).practice
    this.modes.hidden = Boolean(guest) || index < 0 || !(lectured || catalog[index].hasArticle)
    this.practise.hidden = lectured || !catalog[index]?.questions.length
    setText(this.explore, lectured ? t`Slides` : t`Explore`)
    setText(this.read, lectured ? t`Handout` : t`Read`)
    this.explore.setAttribute("aria-pressed", String(!read))
    this.read.setAttribute("aria-pressed", String(read && !practising))
    this.practise.setAttribute("aria-pressed", String(practising))
    this.data.hidden = !this.app.host.complete || !catalog.some((each) => each.takesData)
  }
}
