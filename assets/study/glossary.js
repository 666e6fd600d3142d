/** The glossary: a term's meaning beside it, wherever it stands, and the whole list, to search, with other books' notation. */

import { button, clamp, dialog, h } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { build } from "lsqlab/page/words.js"
import { search } from "lsqlab/study/glossary_search.js"

const MARGIN = 8

export class Glossary {
  /** @param {import("lsqlab/page/app.js").App} app @param {HTMLElement} root */
  constructor(app, root) {
    this.app = app
    this.root = root
    this.term = undefined
    this.note = h("div.meaning", { role: "dialog", tabindex: -1, hidden: true })
    root.append(this.note)
    const termOf = (event) => event.target.closest?.("[data-term]")
    root.addEventListener("click", (event) =>
      termOf(event) ? this.toggle(termOf(event)) : this.note.contains(/** @type {Node} */ (event.target)) || this.close(),
    )
    root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.close(true)
      if (!termOf(event) || (event.key !== "Enter" && event.key !== " ")) return
      event.preventDefault()
      this.toggle(termOf(event))
    })
    // The note lies elsewhere in the page, so leaving it by Tab goes back to its term.
    this.note.addEventListener("keydown", (event) => {
      const last = [...this.note.querySelectorAll("button")].at(-1)
      if (event.key === "Tab" && event.target === (event.shiftKey ? this.note : last)) this.close(true)
    })
  }

  load() {
    return this.app.library.load("glossary").catch((error) => this.app.notify(error.message))
  }

  /** A button to the state or the paragraph that shows a term, if this page has its lesson. */
  showing({ state }, before) {
    const { catalog, guest } = this.app.settings
    const go = () => {
      before()
      const { course, router } = this.app
      if (state.at) router.go((now) => ({ ...course.at(now, state.at, "article", state.lesson), read: true }))
      else router.show(state)
    }
    return !guest && catalog.some(({ name }) => name === state?.lesson) && button(t`See it in a figure ›`, go)
  }

  /** @param {HTMLElement} term */
  async toggle(term) {
    const again = term === this.term
    this.close()
    const entry = !again && (await this.load())?.terms[term.dataset.term ?? ""]
    if (!entry) return
    const { note } = this
    this.term = term
    const actions = h(
      "div.actions",
      {},
      this.showing(entry, () => this.close()),
      button(t`Close`, () => this.close(true)),
    )
    note.replaceChildren(h("b", {}, term.dataset.term), ...build(entry.text), actions)
    note.setAttribute("aria-label", term.dataset.term)
    note.hidden = false
    term.setAttribute("aria-expanded", "true")
    const [word, page] = [term.getBoundingClientRect(), this.root.getBoundingClientRect()]
    const below = word.bottom + note.offsetHeight + MARGIN < Math.min(innerHeight, page.bottom)
    note.style.left = `${clamp(word.left - page.left, MARGIN, page.width - note.offsetWidth - MARGIN)}px`
    note.style.top = `${(below ? word.bottom + 4 : Math.max(word.top - note.offsetHeight - 4, MARGIN)) - page.top}px`
    note.focus({ preventScroll: true })
  }

  close(refocus = false) {
    this.note.hidden = true
    this.term?.setAttribute("aria-expanded", "false")
    if (refocus) this.term?.focus({ preventScroll: true })
    this.term = undefined
  }

  async open() {
    const glossary = await this.load()
    if (!glossary) return
    const entries = Object.entries(glossary.terms).map(([name, entry]) => {
      const meaning = h("dd", {}, build(entry.text))
      const found = { names: [name, ...entry.also], meaning: meaning.textContent ?? "" }
      meaning.append(this.showing(entry, () => element.close()) || "")
      return { ...found, elements: [h("dt", {}, name), meaning] }
    })
    const list = h("dl.terms")
    const count = h("p.terms-found", { role: "status" })
    const table = h("div.notation", { tabindex: 0, role: "group", "aria-label": t`Notation` }, build(glossary.notation))
    const notation = h("div", {}, h("h3", {}, t`Other books' notation`), table, h("h3", {}, t`Terms`))
    const filter = (typed) => {
      const found = search(entries, typed)
      list.replaceChildren(...found.flatMap(({ elements }) => elements))
      notation.hidden = Boolean(typed.trim())
      count.textContent = notation.hidden
        ? found.length
          ? t`Terms found: ${found.length}`
          : t`No term matches. Try a shorter word.`
        : ""
    }
    const box = h("input.term-search", {
      type: "text",
      inputmode: "search",
      placeholder: t`Search the glossary`,
      "aria-label": t`Search the glossary`,
      oninput: (event) => filter(event.target.value),
    })
    filter("")
    const element = dialog(this.root, t`Glossary`, box, count, notation, list)
    if (matchMedia("(pointer: fine)").matches) box.focus() // a phone's keyboard would cover the list
    element.classList.add("wide")
  }
}
