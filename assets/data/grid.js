/** The cells of a file, with a role over each column and a tick beside each row that is fitted. */

import { LONGEST_CELL } from "lsqlab/data/draft.js"
import { roleTitles } from "lsqlab/data/roles.js"
import { h, required, setText } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"

/** @typedef {import("lsqlab/data/draft.js").Draft} Draft */

const LONGEST_SHOWN = 22
const DECIMAL_COMMA = (1.5).toLocaleString().includes(",")

export class Grid {
  /** @param {(act: (draft: Draft) => void) => void} edit @param {(sentence: string) => void} refuse */
  constructor(edit, refuse) {
    this.edit = edit
    this.refuse = refuse
    /** @type {Map<number, HTMLTableRowElement>} */
    this.rows = new Map()
    this.head = h("tr")
    this.body = h("tbody", {
      onkeydown: (event) => this.move(event),
      onpaste: (event) => this.paste(event),
      onfocusin: (event) => this.setTabStops(event.target.closest("tr")),
      oninput: (event) => this.setTabStops(event.target.closest("tr"), event.target.type === "text"),
    })
    this.element = h("div.cells", {}, h("table", { "aria-label": t`The cells` }, h("thead", {}, this.head), this.body))
  }

  clear() {
    this.rows.clear()
    this.body.replaceChildren()
    this.element.scrollTo(0, 0)
  }

  /** Rows are changed in place and never moved, so that typing is not disturbed. @param {Draft} draft */
  show(draft) {
    if (draft !== this.draft) this.clear()
    this.draft = draft
    const { sheet, rows, width } = draft
    const lines = new Set(rows.map(({ line }) => line))
    for (const [line, row] of this.rows)
      if (!lines.has(line) && !row.matches(":focus-within") && this.rows.delete(line)) row.remove()
    this.showRoles(draft, rows, width)
    for (const [i, { line, cells, reason, prose }] of rows.entries()) {
      const above = rows[i - 1]?.line
      const row = this.rows.get(line) ?? this.body.insertRow((this.rows.get(above)?.sectionRowIndex ?? -1) + 1)
      this.rows.set(line, row)
      const [gap, doubted] = [sheet?.gaps?.includes(line), line === sheet?.doubt?.line]
      this.fill(row, line, cells, prose, width)
      const state = reason === "blank" || reason === "heading" ? reason : reason ? "out" : gap ? "gap" : "in"
      row.dataset.state = state
      row.classList.toggle("after-jump", line > above + 2)
      row.classList.toggle("doubted", doubted)
      required(row.querySelector("input")).checked = state === "in" || state === "gap"
      setText(row.lastElementChild, doubted ? t`in doubt` : gap ? t`a missing value` : (sheet?.reasons[reason] ?? ""))
      for (const [j, box] of boxes(row).entries()) box.dataset.use = draft.roleAt(j)
    }
    this.setTabStops(this.current?.isConnected ? this.current : this.body.rows[0])
  }

  /**
   * Tab visits one row and then leaves the grid, however long that is. After typing, it goes on to the next row.
   * @param {HTMLTableRowElement} [row]
   */
  setTabStops(row, typed = false) {
    this.typed = typed || (this.typed && row === this.current)
    this.current = row
    for (const input of this.body.querySelectorAll('[tabindex="0"]')) input.tabIndex = -1
    const next = this.typed && row?.nextElementSibling
    for (const input of [...(row?.querySelectorAll("input") ?? []), ...(next ? boxes(next) : [])]) input.tabIndex = 0
  }

  /** Scroll to a line, unless the user is typing elsewhere. @param {number} line */
  reveal(line) {
    const row = this.rows.get(line)
    if (row && !this.body.matches(":focus-within")) this.element.scrollTop = row.offsetTop - this.element.clientHeight / 2
  }

  /** Pickers too are kept in place, so that one stays in focus. @param {Draft} draft */
  showRoles(draft, rows, width) {
    if (!this.head.children.length) this.head.append(h("th", { scope: "col" }, h("small", {}, t`line`)), h("td"))
    while (this.head.children.length > width + 2) this.head.children[width + 1].remove()
    const data = rows.filter(({ reason }) => !reason)
    for (let j = 0; j < width; j++) {
      if (this.head.children.length < j + 3) this.head.lastElementChild.before(this.title(j))
      const title = this.head.children[j + 1]
      const [label, picker, kind] = title.children
      const { name, usable } = draft.sheet?.columns[j] ?? { name: t`column ${j + 1}`, usable: false }
      const longest = Math.max(0, ...data.map(({ cells }) => cells[j]?.trim().length ?? 0))
      title.style.minWidth = `${Math.min(longest, LONGEST_SHOWN) + 3}ch`
      setText(label, (label.title = name))
      picker.setAttribute("aria-label", t`Role of ${name}`)
      picker.dataset.use = picker.value = draft.roleAt(j)
      kind.hidden = usable || Boolean(picker.value)
      picker.hidden = !kind.hidden
      setText(kind, longest ? t`text` : t`empty`)
    }
  }

  /** @param {number} place */
  title(place) {
    const options = Object.entries(roleTitles()).map(([value, title]) => h("option", { value }, title))
    const picker = h("select", { onchange: () => this.edit((draft) => draft.pickRole(place, picker.value)) }, options)
    return h("th", { scope: "col" }, h("span"), picker, h("small"))
  }

  fill(row, line, cells, prose, width) {
    if (row.dataset.form !== String(prose)) {
      const onchange = () => this.edit((draft) => draft.change({ [tick.checked ? "keep" : "skip"]: [line] }))
      const tick = h("input", { type: "checkbox", tabindex: -1, "aria-label": t`Fit line ${line}`, onchange })
      const focused = row.matches(":focus-within")
      row.replaceChildren(
        h("th", { scope: "row" }, h("label", {}, tick, line)),
        ...(prose ? [h("td.prose", { onclick: () => tick.click() })] : []),
        h("td.why", { onclick: () => row.dataset.state === "out" && tick.click() }),
      )
      Object.assign(row.dataset, { line, form: prose })
      if (focused) tick.focus()
    }
    if (prose) return setText(Object.assign(row.cells[1], { colSpan: width }), cells.join("  ").trim())
    while (row.cells.length > width + 2) row.cells[width + 1].remove()
    while (row.cells.length < width + 2) row.lastElementChild.before(this.cell(line, row.cells.length - 2))
    for (const [j, box] of boxes(row).entries()) if (!box.matches(":focus")) box.value = (cells[j] ?? "").trim()
  }

  /** @param {number} line @param {number} place */
  cell(line, place) {
    const box = h("input", {
      "aria-label": t`Line ${line}, column ${place + 1}`,
      tabindex: -1,
      maxlength: LONGEST_CELL,
      spellcheck: "false",
      autocomplete: "off",
      onchange: () => this.edit((draft) => draft.change({ edits: [[line, place, box.value]] })),
    })
    return h("td", {}, box)
  }

  /** Arrows and Enter move between cells, as in a spreadsheet. Left of the first cell is the row's tick. */
  move(event) {
    const { key, target } = event
    const row = target.closest("tr")
    const inputs = (each) => [...(each?.querySelectorAll("input") ?? [])]
    const column = inputs(row).indexOf(target)
    const atEdge = (place) => !column || (key === "ArrowLeft" ? target.selectionStart : target.selectionEnd) === place
    const [line, place] =
      {
        Enter: [row.nextElementSibling, column],
        ArrowDown: [row.nextElementSibling, column],
        ArrowUp: [row.previousElementSibling, column],
        ArrowLeft: atEdge(0) ? [row, column - 1] : [],
        ArrowRight: atEdge(target.value.length) ? [row, column + 1] : [],
      }[key] ?? []
    const next = inputs(line)[place] ?? (line !== row ? inputs(line)[0] : undefined)
    if (!next || event.shiftKey) return
    event.preventDefault()
    next.focus()
    if (place) next.select()
  }

  /** Cells copied from a spreadsheet spread from the one that they are pasted into. */
  paste(event) {
    const row = event.target.closest("tr")
    const place = boxes(row).indexOf(event.target)
    const edits = this.draft.spread(Number(row.dataset.line), place, event.clipboardData.getData("text"), DECIMAL_COMMA)
    if (place < 0 || edits?.length < 2) return
    event.preventDefault()
    if (!edits) return this.refuse(t`That is too much to paste into the grid. Paste it into the box at the top.`)
    event.target.value = edits[0][2]
    this.edit((draft) => draft.change({ edits }))
  }
}

/** @returns {HTMLInputElement[]} */
const boxes = (row) => [...row.querySelectorAll("td input")]
