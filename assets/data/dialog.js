/** Your data: open, paste or type a table, see how it was read, and get a report. The host does all reading and fitting. */

import { BLANK, Editor } from "lsqlab/data/editor.js"
import { Grid } from "lsqlab/data/grid.js"
import { Report, sayWithin } from "lsqlab/data/report.js"
import { button, dialog, h, setText } from "lsqlab/page/dom.js"
import { readNumber } from "lsqlab/page/read_number.js"
import { t } from "lsqlab/page/say.js"
import { parsed, recall, remember } from "lsqlab/page/storage.js"

const PATIENCE_MS = 1500
const waitingWords = () => t`Your changes are kept here, but are not fitted yet. Waiting for an answer…`
const invitation = () => t`Type two or more points below, or bring a table.`
const encodingsWords = () => ({
  "": t`Unicode or Western`,
  cp1250: t`Central European`,
  cp1251: t`Cyrillic`,
  cp1253: t`Greek`,
  cp1254: t`Turkish`,
  gb18030: t`Chinese, simplified`,
  big5: t`Chinese, traditional`,
  cp932: t`Japanese`,
  cp949: t`Korean`,
})

/** @param {Blob} file @returns {Promise<string>} */
const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "")
    reader.onerror = reject
    reader.readAsDataURL(file)
  })

export class DataDialog {
  /** These are built anew for each `open`. @type {HTMLDialogElement} */
  dialog
  /** @type {Grid} */
  grid
  /** @type {Report} */
  report
  /** @type {HTMLButtonElement[]} */
  tabs
  /** @type {HTMLInputElement[]} */
  errors

  /**
   * @param {object} page
   * @param {HTMLElement} page.root
   * @param {Protocol.Ask} page.ask
   * @param {number} page.limit the largest file, in bytes
   * @param {string} page.privacy where the data go
   * @param {() => import("lsqlab/data/draft.js").Loaded | null} page.loaded
   * @param {(loaded: import("lsqlab/data/draft.js").Loaded) => Promise<any>} page.use
   */
  constructor(page) {
    this.page = page
    const key = `draft:${location.pathname}`
    const storage = {
      get: () => parsed(recall(key, "sessionStorage")),
      set: (value) => remember(key, value && JSON.stringify(value), "sessionStorage") || remember(key, null, "sessionStorage"),
    }
    this.editor = new Editor({ ...page, storage, replied: (error) => this.replied(error) })
  }

  get draft() {
    return this.editor.draft
  }

  open() {
    this.build()
    return this.waitFor(this.editor.open(), waitingWords())
  }

  /** Nothing is replaced until the new file has been read and its columns chosen. @param {File} file */
  async read(file) {
    const { name, size } = file
    const title = name || t`pasted cells`
    if (!this.dialog?.open) this.open()
    const tooLarge = size > this.page.limit
    this.opening = true
    this.say(t`Reading ${title}…`)
    const [content] = await Promise.all([tooLarge ? null : base64(file).catch(() => null), this.editor.queue])
    this.opening = false
    if (tooLarge) return this.say(t`${title} is over the limit of ${Math.round(this.page.limit / 1e6)} MB.`, true)
    if (content === null) return this.say(t`${title} could not be opened.`, true)
    return this.waitFor(this.editor.load({ name: title, upload: { op: "read", name, content } }))
  }

  build() {
    const { root, ask, privacy } = this.page
    this.grid = new Grid(
      (act) => this.edit(act),
      (sentence) => this.say(sentence, true),
    )
    this.report = new Report(
      (request) => this.editor.queue.then(() => this.draft.ask(ask, request)),
      (sentence) => this.say(sentence),
    )
    this.message = h("p.message", { role: "status" })
    this.answers = h("div.answers")
    this.style = h("style")
    this.tablePane = h("div.table-pane", {}, this.aside(), this.grid.element)
    this.tabs = [button(t`Table`, () => this.turnTo(false)), button(t`Report`, () => this.turnTo(true), { disabled: true })]
    const tabs = h("div.panes", { role: "group", "aria-label": t`Show` }, this.tabs)
    const status = h("div.outcome", {}, h("div.said", {}, this.message, this.answers), tabs)
    const opener = /** @type {any} */ (root.getRootNode()).activeElement
    this.dialog = dialog(
      root,
      t`Your data`,
      this.style,
      this.sources(),
      status,
      this.tablePane,
      this.report.element,
      h("small", {}, privacy),
    )
    this.dialog.classList.add("own-data")
    // Escape would otherwise drop what is being typed.
    this.dialog.addEventListener("cancel", () => this.dialog.querySelectorAll("input").forEach((input) => input.blur()))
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
      placeholder: t`or paste cells here`,
      "aria-label": t`Pasted cells`,
    })
    const usePasted = button(t`Use pasted cells`, () => this.read(new File([pasted.value], "")))
    const fresh = button(t`New table`, () => this.waitFor(this.editor.load(BLANK)))
    return h(
      "div.sources",
      {},
      h("label.open-file", {}, t`Open a CSV or Excel file`, file),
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
    this.plot = h("div.preview", {
      "data-hint": t`Your points will appear here.`,
      onpointerover: point,
      onclick: (event) => this.goTo(lineOf(event)),
    })
    this.line = h("input.amount", { inputmode: "numeric", onchange: () => this.goTo(Number(this.line.value)) })
    for (const type of ["pointerover", "focusin"]) this.grid.element.addEventListener(type, point)
    this.notes = h("ul.notes")
    this.errors = ["sigma_x", "sigma_y"].map((name) =>
      h("input.amount", { name, onchange: (event) => this.setError(event.target) }),
    )
    const [sigmaX, sigmaY] = this.errors
    this.sheets = h("select", { onchange: () => this.restart({ sheet: this.sheets.value }) })
    const encodings = Object.entries(encodingsWords()).map(([value, title]) => h("option", { value }, title))
    this.encoding = h("select", { onchange: () => this.change({ encoding: this.encoding.value || null }) }, encodings)
    this.undo = button(t`Undo my changes`, () => this.restart({ sheet: this.draft.upload.sheet }), { hidden: true })
    this.back = button(t`Back to the figure's table`, () => this.waitFor(this.editor.revert(), waitingWords()), { hidden: true })
    return h(
      "div.aside",
      {},
      this.plot,
      h(
        "div.settings",
        { role: "group", "aria-label": t`The same error for every row` },
        h("span", {}, t`Errors, if all alike:`),
        h("label", {}, "σx", sigmaX),
        h("label", {}, "σy", sigmaY),
      ),
      h(
        "div.settings",
        {},
        h("label", { hidden: true }, t`Sheet`, this.sheets),
        h("label", { hidden: true }, t`Alphabet`, this.encoding),
        h("label", { hidden: true }, t`Go to line`, this.line),
        button(t`Add a column`, () => this.edit((draft) => draft.addColumn())),
        this.undo,
        this.back,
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

  /** @param {string} sentence @param {import("lsqlab/data/draft.js").Doubt | null} [doubt] its answers are offered */
  say(sentence, bad = false, doubt = null) {
    const hadFocus = this.answers.matches(":focus-within")
    clearTimeout(this.timer)
    setText(this.message, sentence)
    this.message.parentElement.classList.toggle("bad", bad)
    const offers = doubt?.answers.map(({ code, words }) => button(words, () => this.edit((draft) => draft.answer(doubt, code))))
    this.answers.replaceChildren(...(offers ?? []))
    if (hadFocus) (this.answers.firstElementChild ?? this.tabs[0]).focus()
  }

  /** @param {(draft: import("lsqlab/data/draft.js").Draft) => void} act */
  edit(act) {
    if (this.draft.sheet) this.waitFor(this.editor.edit(act), waitingWords())
  }

  change(changes) {
    this.edit((draft) => draft.change(changes))
  }

  restart(options) {
    this.tabs[0].focus()
    this.grid.clear()
    this.edit((draft) => draft.restart(options))
  }

  /** Scroll to a line, first asking for it if the file is too long to be shown whole. @param {number} line */
  async goTo(line) {
    if (!(Number.isSafeInteger(line) && line > 0)) return
    if (!this.grid.rows.has(line)) await this.waitFor(this.editor.showLine(line))
    this.grid.reveal(line)
  }

  /** @param {HTMLInputElement} box */
  setError(box) {
    const value = box.value.trim() ? readNumber(box.value) : null
    if (value === undefined || (value ?? 0) < 0) this.say(t`An error is a number that is zero or more, such as 0.05.`, true)
    else this.change({ [box.name]: value })
  }

  /**
   * Show the draft at once, since the host may be slow or gone.
   * @param {Promise<void>} work @param {string} [sentence] to say if changes are kept waiting
   */
  waitFor(work, sentence) {
    this.dialog.setAttribute("aria-busy", "true")
    clearTimeout(this.timer)
    if (sentence && this.editor.pending) this.timer = setTimeout(() => this.say(sentence, true), PATIENCE_MS)
    if (this.draft.sheet) this.grid.show(this.draft)
    return work
  }

  /** @param {string} [error] */
  replied(error) {
    this.dialog.setAttribute("aria-busy", "false")
    if (this.draft.sheet) this.paint(this.draft.sheet)
    if (error) this.say(error, true)
  }

  /** @param {import("lsqlab/data/draft.js").Sheet} sheet */
  paint(sheet) {
    const { draft } = this
    const { doubt, sheets } = sheet
    const typed = draft.upload.content === BLANK.upload.content
    setText(this.style, sheet.style)
    const begun = !typed || sheet.count > 2 || Boolean(doubt?.answers.length)
    const sentence = doubt ? (begun ? doubt.text : invitation()) : `${draft.name || t`Your file`}: ${sheet.summary}`
    if (!this.opening) this.say(sentence, Boolean(doubt) && begun, doubt)
    this.grid.show(draft)
    if (doubt?.line) this.grid.reveal(doubt.line)
    this.plot.innerHTML = sheet.plot ?? "" // Python has escaped the names
    sayWithin(this.plot, draft.roles)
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
    this.line.parentElement.hidden = !this.grid.element.querySelector(".after-jump") && !draft.near
    this.undo.hidden = typed || !draft.changed
    this.back.hidden = Boolean(sheet.roles) || !this.page.loaded()
    this.tabs[1].disabled = !sheet.roles
    if (sheet.roles) this.report.suit(draft.roles)
    if (this.tablePane.hidden) this.turnTo(Boolean(sheet.roles))
  }
}
