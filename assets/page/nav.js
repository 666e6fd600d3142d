/** The links to the lessons: tabs where there is room, and a menu where there is not. */

import { h } from "lsqlab/page/dom.js"

export class Nav {
  /** @param {{name: string, title: string, group: string, headline: string, href?: string}[]} catalog */
  constructor(catalog, visit) {
    const follow = (lesson) => (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return
      event.preventDefault()
      visit(lesson.name)
    }
    this.links = new Map(
      catalog.map((lesson) => {
        const href = lesson.href ?? `#lesson=${lesson.name}`
        return [lesson.name, h("a", { href, title: lesson.headline, onclick: follow(lesson) }, lesson.title)]
      }),
    )
    const groups = [...new Set(catalog.map((lesson) => lesson.group))]
    const members = (group) => catalog.filter((lesson) => lesson.group === group)
    const option = ({ name, title }) => h("option", { value: name }, title)
    this.menu = h(
      "select",
      { "aria-label": "Lesson", onchange: () => visit(this.menu.value) },
      groups.map((group) => h("optgroup", { label: group }, members(group).map(option))),
    )
    const tabs = (group) => h("div", { role: "group", "aria-label": group }, members(group).map(({ name }) => this.links.get(name)))
    this.element = h("nav", { "aria-label": "Lessons", hidden: catalog.length < 2 }, groups.map(tabs), this.menu)
  }

  show(current) {
    this.menu.value = current
    for (const [name, link] of this.links) link.setAttribute("aria-current", name === current ? "page" : "false")
  }
}
