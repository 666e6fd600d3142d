/** Your data: open, paste or type a table, see how it was read, and get a report. The host does all reading and fitting. */

import { Draft } from "lsqlab/data/draft.js"
import { Grid } from "lsqlab/data/grid.js"
import { Report } from "lsqlab/data/report.js"
import { cast } from "lsqlab/data/roles.js"
import { button, dialog, h, setText } from "lsqlab/page/dom.js"
import { readNumber } from "lsqlab/page/read_number.js"

const BLANK = { name: "typed points", upload: { op: "read", name: "typed points", content: btoa("x,y\n"), edits: [] } }
const INVITATION = "Type two or more points below, or bring a table."
const ENCODINGS = {
  "": "Unicode or Western",
  cp1250: "Central European",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  cp932: "Japanese",
  cp949: "Korean",
}

/** @param {Blob} file @returns {Promise<string>} */
const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "")
    reader.onerror = reject
    reader.readAsDataURL(file)
  })

export class DataDialog {
  /**
   * @param {object} page
   * @param {HTMLElement} page.root
   * @param {(request: any) => Promise<any>} page.ask
   * @param {number} page.limit the largest file, in bytes
   * @param {string} page.privacy where the data go
   * @param {() => import("lsqlab/data/draft.js").Loaded | null} page.loaded
   * @param {(loaded: import("lsqlab/data/draft.js").Loaded) => Promise<any>} page.use
   */
  constructor(page) {
    this.page = page
    this.turn = 0
    this.queue = Promise.resolve()
  }

  open() {
    this.build()
    return this.show(new Draft(this.page.loaded() ?? BLANK), false)
  }

  /** Nothing is replaced until the new file has been read and its columns chosen. @param {File} file */
  async read(file) {
    const { name, size } = file
    if (!this.dialog?.open) await this.open()
    if (size > this.page.limit) return this.say(`${name} is over the limit of ${Math.round(this.page.limit / 1e6)} MB.`, true)
    this.say(`Reading ${name}…`)
    const content = await base64(file).catch(() => null)
    if (content === null) return this.say(`${name} could not be opened.`, true)
    return this.show(new Draft({ name, upload: { op: "read", name, content } }))
  }

  build() {
    const { root, ask, privacy } = this.page
    this.draft = this.sheet = null
    this.grid = new Grid({
      edit: (edits) => this.change({ edits }),
      take: (line, wanted) => this.change({ [wanted ? "keep" : "skip"]: [line] }),
      cast: (name, role) => {
        this.draft.roles = cast(this.draft.roles, name, role)
        this.show(this.draft)
      },
    })
    this.report = new Report(
      (request) => this.draft.ask(ask, request),
      (sentence) => this.say(sentence),
    )
    this.message = h("p.message", { role: "status" })
    this.answers = h("div.answers")
    this.style = h("style")
    this.tablePane = h("div.table-pane", {}, this.aside(), this.grid.element)
    this.tabs = [button("Table", () => this.turnTo(false)), button("Report", () => this.turnTo(true), { disabled: true })]
    const tabs = h("div.panes", { role: "group", "aria-label": "Show" }, this.tabs)
    const status = h("div.outcome", {}, h("div.said", {}, this.message, this.answers), tabs)
    const opener = /** @type {any} */ (root.getRootNode()).activeElement
    this.dialog = dialog(
      root,
      "Your data",
      this.style,
      this.sources(),
      status,
      this.tablePane,
      this.report.element,
      h("small", {}, privacy),
    )
    this.dialog.classList.add("own-data")
    this.dialog.addEventListener("close", () => opener?.focus())
    this.turnTo(false)
  }

  /** The three ways to bring a table. */
  sources() {
    const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,.dat,.xlsx,.xlsm,.xls" })
    file.addEventListener("change", () => file.files[0] && this.read(file.files[0]).then(() => (file.value = "")))
    const pasted = h("textarea", {
      rows: 1,
      spellcheck: "false",
      placeholder: "or paste cells here",
      "aria-label": "Pasted cells",
    })
    const usePasted = button("Use pasted cells", () => this.read(new File([pasted.value], "pasted cells")))
    const fresh = button("New table", () => this.show(new Draft(BLANK)))
    return h(
      "div.sources",
      {},
      h("label.open-file", {}, "Open a CSV or Excel file", file),
      fresh,
      h("div.paste", {}, pasted, usePasted),
    )
  }

  /** The plot, the notes, and the settings that belong to no one column. */
  aside() {
    const lineOf = (event) => Number(event.target.closest("[data-line]")?.dataset.line)
    const point = (event) => {
      for (const each of this.tablePane.querySelectorAll("[data-line]"))
        each.classList.toggle("lit", Number(each.dataset.line) === lineOf(event))
    }
    this.plot = h("div.preview", { onpointerover: point, onclick: (event) => this.grid.reveal(lineOf(event)) })
    for (const type of ["pointerover", "focusin"]) this.grid.element.addEventListener(type, point)
    this.notes = h("ul.notes")
    this.errors = ["sigma_x", "sigma_y"].map((name) =>
      h("input.amount", { name, onchange: (event) => this.setError(event.target) }),
    )
    const [sigmaX, sigmaY] = this.errors
    this.sheets = h("select", { onchange: () => this.restart({ sheet: this.sheets.value }) })
    const encodings = Object.entries(ENCODINGS).map(([value, title]) => h("option", { value }, title))
    this.encoding = h("select", { onchange: () => this.change({ encoding: this.encoding.value || null }) }, encodings)
    this.undo = button("Undo my changes", () => this.restart({ sheet: this.draft.upload.sheet }))
    return h(
      "div.aside",
      {},
      this.plot,
      h(
        "div.settings",
        { role: "group", "aria-label": "The same error for every row" },
        h("span", {}, "Errors, if all alike:"),
        h("label", {}, "σx", sigmaX),
        h("label", {}, "σy", sigmaY),
      ),
      h(
        "div.settings",
        {},
        h("label", {}, "Sheet", this.sheets),
        h("label", {}, "Alphabet", this.encoding),
        button("Add a column", () => this.addColumn()),
        this.undo,
      ),
      this.notes,
    )
  }

  /** @param {boolean} reporting */
  turnTo(reporting) {
    this.tablePane.hidden = reporting
    this.report.element.hidden = !reporting
    for (const [i, tab] of this.tabs.entries()) tab.setAttribute("aria-pressed", String(Boolean(i) === reporting))
    if (reporting) this.report.refresh()
  }

  /** @param {string} sentence @param {Record<string, any>} [answers] */
  say(sentence, bad = false, answers = {}) {
    const hadFocus = this.answers.matches(":focus-within")
    setText(this.message, sentence)
    this.message.parentElement.classList.toggle("bad", bad)
    this.answers.replaceChildren(...Object.entries(answers).map(([words, changes]) => button(words, () => this.change(changes))))
    if (hadFocus) (this.answers.firstElementChild ?? this.tabs[0]).focus()
  }

  change(changes) {
    // A row of means stays out, although it will no longer be the mean of what is fitted.
    const { rows, doubt } = this.sheet
    const settled = ([line, , why]) => why === "a summary" && line !== doubt?.line && !this.draft.upload.summaries?.includes(line)
    const summaries = rows.filter(settled).map(([line]) => line)
    this.draft.change(summaries.length ? { ...changes, summaries } : changes)
    this.show(this.draft)
  }

  restart(options) {
    this.draft.restart(options)
    this.grid.clear()
    this.tabs[0].focus()
    this.show(this.draft)
  }

  /** @param {HTMLInputElement} box */
  setError(box) {
    const value = box.value.trim() ? readNumber(box.value) : null
    if (value === undefined || value < 0) this.say("An error is a number that is zero or more, such as 0.05.", true)
    else this.change({ [box.name]: value })
  }

  addColumn() {
    const { rows, columns } = this.sheet
    const [line, , reason] = rows.find(([, , why]) => why === "heading" || !why) ?? [1]
    this.change({ edits: [[line, columns.length, reason ? `column ${columns.length + 1}` : ""]] })
  }

  /** Ask how the draft reads, one request at a time and only for its newest state. @param {Draft} draft */
  show(draft, apply = true) {
    const turn = ++this.turn
    const { dialog: element } = this
    element.setAttribute("aria-busy", "true")
    const work = async () => {
      const sheet = turn === this.turn && (await draft.ask(this.page.ask, { op: "grid" }))
      if (turn !== this.turn) return
      if (sheet.error) this.say(sheet.error, true)
      else this.paint(draft, sheet, apply || !this.message.textContent)
      if (sheet.roles && apply) await this.page.use(draft.loaded)
    }
    this.queue = this.queue.then(work, work).finally(() => turn === this.turn && element.setAttribute("aria-busy", "false"))
    return this.queue
  }

  /** @param {Draft} draft @param {import("lsqlab/data/grid.js").Sheet} sheet @param {boolean} aloud false if a file was chosen meanwhile */
  paint(draft, sheet, aloud) {
    const { doubt, sheets } = sheet
    const typed = draft.upload.content === BLANK.upload.content
    if (draft !== this.draft) this.grid.clear()
    this.draft = draft
    this.sheet = sheet
    draft.roles = sheet.roles ?? draft.roles
    setText(this.style, sheet.style)
    const begun = !typed || sheet.count > 2 || Object.keys(doubt?.answers ?? {}).length > 0
    const sentence = doubt ? (begun ? doubt.text : INVITATION) : `${draft.name || "Your file"}: ${sheet.summary}`
    if (aloud) this.say(sentence, Boolean(doubt) && begun, doubt?.answers)
    this.grid.show(sheet, draft.roles)
    this.plot.innerHTML = sheet.plot ?? "" // Python has escaped the names
    this.notes.replaceChildren(...(sheet.notes ?? []).map((note) => h("li", {}, note)))
    for (const box of this.errors)
      if (!box.matches(":focus")) box.value = typeof draft.roles[box.name] === "number" ? draft.roles[box.name] : ""
    this.sheets.replaceChildren(
      ...[...sheets].sort().map((name) => h("option", { value: name, selected: name === sheets[0] }, name)),
    )
    this.sheets.parentElement.hidden = sheets.length < 2
    this.encoding.value = draft.upload.encoding ?? ""
    const foreign = draft.upload.encoding || sheet.columns.some(({ name }) => /[À-ÿ¡-¿]{2}/.test(name))
    this.encoding.parentElement.hidden = !foreign || sheets.length > 0
    this.undo.hidden = typed || !draft.changed
    this.tabs[1].disabled = Boolean(doubt)
    if (!doubt) this.report.suit(draft.roles)
    if (this.tablePane.hidden) this.turnTo(!doubt)
  }
}
