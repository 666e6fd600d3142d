/** The cells of a file, with a role over each column and a tick beside each row that is fitted. */

import { h, setText } from "lsqlab/page/dom.js"
import { ROLE_TITLES, roleOf } from "lsqlab/data/roles.js"

/**
 * @typedef {object} Sheet what viz/protocol/preview.py says of a table
 * @property {{name: string, numeric: boolean}[]} columns
 * @property {[number, string[], string][]} rows each row's line, its cells, and why it is not data
 * @property {number} count
 * @property {string[]} sheets
 * @property {string} style
 * @property {{text: string, answers: Record<string, any>, line?: number}} [doubt]
 * @property {import("lsqlab/data/roles.js").Roles} [roles]
 * @property {string} [summary]
 * @property {string[]} [notes]
 * @property {number[]} [gaps] the lines that lack a chosen value
 * @property {string} [plot]
 */

const PROSE = ["above the data", "a comment"]
const FEWEST_ROWS = 7
const LONGEST_SHOWN = 22
const MOST_PASTED = 3000

export class Grid {
  /**
   * @param {object} acts
   * @param {(edits: [number, number, string][]) => void} acts.edit by line, column and text
   * @param {(line: number, wanted: boolean) => void} acts.take
   * @param {(name: string, role: string) => void} acts.cast
   */
  constructor(acts) {
    this.acts = acts
    /** @type {Map<number, HTMLTableRowElement>} */
    this.rows = new Map()
    this.head = h("tr")
    this.body = h("tbody", { onkeydown: (event) => this.move(event), onpaste: (event) => this.paste(event) })
    this.element = h("div.cells", {}, h("table", { "aria-label": "The cells" }, h("thead", {}, this.head), this.body))
  }

  clear() {
    this.rows.clear()
    this.body.replaceChildren()
    this.element.scrollTo(0, 0)
  }

  /**
   * Rows are changed in place and never moved, so that typing is not disturbed.
   * @param {Sheet} sheet @param {import("lsqlab/data/roles.js").Roles} roles
   */
  show(sheet, roles) {
    const width = Math.max(
      sheet.columns.length,
      ...sheet.rows.map(([, cells, reason]) => (PROSE.includes(reason) ? 0 : cells.length)),
    )
    this.showRoles(sheet, roles, width)
    const known = new Map(sheet.rows.map(([line, cells, reason]) => [line, { cells, reason }]))
    const last = sheet.rows.at(-1)?.[0] ?? 0
    const spare = Array.from({ length: last && Math.max(2, FEWEST_ROWS - last) }, (_, i) => last + 1 + i)
    const lines = [...new Set([...this.rows.keys(), ...known.keys(), ...spare])].sort((a, b) => a - b)
    for (const [i, line] of lines.entries()) {
      if (!this.rows.has(line)) this.rows.set(line, this.body.insertRow(i))
      const row = this.rows.get(line)
      const { cells, reason } = known.get(line) ?? { cells: [], reason: "" }
      const gap = sheet.gaps?.includes(line)
      this.fill(row, line, cells, PROSE.includes(reason), width)
      const state = !cells.length ? "blank" : reason === "heading" ? "heading" : reason ? "out" : gap ? "gap" : "in"
      row.dataset.state = state
      row.classList.toggle("after-jump", line > lines[i - 1] + 2)
      row.classList.toggle("doubted", line === sheet.doubt?.line)
      row.querySelector("input").checked = state === "in" || state === "gap"
      setText(row.lastElementChild, line === sheet.doubt?.line ? "in doubt" : gap ? "a missing value" : reason)
      for (const [j, box] of boxes(row).entries()) box.dataset.use = roleOf(roles, sheet.columns[j]?.name)
    }
    for (const tick of this.body.querySelectorAll("th input")) tick.tabIndex = -1
    this.body.querySelector('tr:not([data-state="heading"], [data-state="blank"]) th input')?.removeAttribute("tabindex")
    this.reveal(sheet.doubt?.line)
  }

  /** Scroll to a line, unless the user is typing elsewhere. @param {number} [line] */
  reveal(line) {
    const row = this.rows.get(line)
    if (row && !this.body.matches(":focus-within")) this.element.scrollTop = row.offsetTop - this.element.clientHeight / 2
  }

  showRoles({ columns, rows }, roles, width) {
    const filled = (j) => rows.some(([, cells, reason]) => !reason && cells[j]?.trim())
    const signature = JSON.stringify([columns.map((column, j) => [column, column.numeric || filled(j)]), width])
    if (signature !== this.signature) {
      const picker = (name) => {
        const options = Object.entries(ROLE_TITLES).map(([value, title]) => h("option", { value }, title))
        return h(
          "select",
          { "aria-label": `Role of ${name}`, name, onchange: (event) => this.acts.cast(name, event.target.value) },
          options,
        )
      }
      const titles = Array.from({ length: width }, (_, j) => {
        const { name, numeric } = columns[j] ?? { name: `column ${j + 1}`, numeric: false }
        return h(
          "th",
          { scope: "col" },
          h("span", { title: name }, name),
          numeric ? picker(name) : h("small", {}, filled(j) ? "text" : "empty"),
        )
      })
      this.head.replaceChildren(h("th", { scope: "col" }, h("small", {}, "line")), ...titles, h("td"))
      this.signature = signature
    }
    const data = rows.filter(([, , reason]) => !reason)
    for (const [j, title] of [...this.head.children].slice(1, -1).entries()) {
      const longest = Math.max(0, ...data.map(([, cells]) => cells[j]?.trim().length ?? 0))
      title.style.minWidth = `${Math.min(longest, LONGEST_SHOWN) + 3}ch`
    }
    for (const select of this.head.querySelectorAll("select")) select.dataset.use = select.value = roleOf(roles, select.name)
  }

  fill(row, line, cells, prose, width) {
    if (row.dataset.form !== `${prose} ${width}`) {
      const tick = h("input", {
        type: "checkbox",
        "aria-label": `Fit line ${line}`,
        onchange: () => this.acts.take(line, tick.checked),
      })
      const box = (j) => {
        const onchange = (event) => this.acts.edit([[line, j, event.target.value]])
        return h(
          "td",
          {},
          h("input", {
            "aria-label": `Line ${line}, column ${j + 1}`,
            maxlength: 199,
            spellcheck: "false",
            autocomplete: "off",
            onchange,
          }),
        )
      }
      const middle = prose
        ? [h("td.prose", { colspan: width, onclick: () => tick.click() })]
        : Array.from({ length: width }, (_, j) => box(j))
      const focused = row.matches(":focus-within")
      row.replaceChildren(
        h("th", { scope: "row" }, h("label", {}, tick, line)),
        ...middle,
        h("td.why", { onclick: () => row.dataset.state === "out" && tick.click() }),
      )
      Object.assign(row.dataset, { line, form: `${prose} ${width}` })
      if (focused) tick.focus()
    }
    if (prose) setText(row.cells[1], cells.join("  ").trim())
    for (const [j, box] of boxes(row).entries()) if (!box.matches(":focus")) box.value = (cells[j] ?? "").trim()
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
    const pasted = event.clipboardData.getData("text").trimEnd()
    const row = event.target.closest("tr")
    const column = boxes(row).indexOf(event.target)
    const edits = pasted
      .split(/\r?\n/)
      .flatMap((text, i) => text.split("\t").map((cell, j) => [Number(row.dataset.line) + i, column + j, cell]))
    if (edits.length < 2 || edits.length > MOST_PASTED || column < 0) return
    event.preventDefault()
    event.target.value = edits[0][2]
    this.acts.edit(edits)
  }
}

/** @returns {HTMLInputElement[]} */
const boxes = (row) => [...row.querySelectorAll("td input")]
