/** The user's own data: a file or pasted cells, and the choice of columns. The host does the reading. */

import { button, dialog, h } from "lsqlab/page/dom.js"

const OPTIONAL = { weights: "Weights", sigma_x: "σx", sigma_y: "σy", rho: "ρ" }
const READINGS = {
  decimal: { ".": "1,234.5: the point is the decimal mark", ",": "1.234,5: the comma is the decimal mark" },
  dates: { dmy: "Day first", mdy: "Month first" },
}

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "")
    reader.onerror = reject
    reader.readAsDataURL(file)
  })

export class DataDialog {
  constructor(page) {
    this.page = page
  }

  open() {
    const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,.dat,.xlsx,.xlsm,.xls" })
    file.addEventListener("change", () => file.files[0] && this.read(file.files[0]).then(() => (file.value = "")))
    const cells = h("textarea", { rows: 3, spellcheck: "false" })
    this.message = h("p.message", { role: "status" })
    this.form = h("div.columns")
    this.dialog = dialog(
      this.page.root,
      "Your data",
      h("label.field", {}, "A CSV, TSV or Excel file", file),
      h("label.field", {}, "Or paste cells", cells),
      button("Use pasted cells", () => this.read(new File([cells.value], "pasted cells"))),
      this.message,
      this.form,
      h("small", {}, this.page.privacy),
    )
    const loaded = this.page.loaded()
    if (loaded) this.showColumns(loaded)
  }

  say(sentence, bad = false) {
    this.message.textContent = sentence
    this.message.classList.toggle("bad", bad)
  }

  /** Nothing is replaced until the new file has been read and its columns chosen. */
  async read(file, options = {}) {
    if (!this.dialog?.open) this.open()
    const { limit } = this.page
    if (file.size > limit) return this.say(`${file.name} is over the limit of ${Math.round(limit / 1e6)} MB.`, true)
    this.say(`Reading ${file.name}…`)
    const content = await base64(file).catch(() => null)
    if (content === null) return this.say(`${file.name} could not be opened.`, true)
    const upload = { op: "read", name: file.name, content, ...options }
    const { error, ambiguous, key, names } = await this.page.ask(upload)
    if (!error) return this.use({ key, names, name: file.name, upload, roles: {} })
    this.say(error, true)
    for (const [value, title] of Object.entries(READINGS[ambiguous] ?? {}))
      this.message.append(" ", button(title, () => this.read(file, { ...options, [ambiguous]: value })))
  }

  async use(table) {
    const select = () => this.page.ask({ op: "select", data: { key: table.key, roles: table.roles } })
    let reply = await select()
    if (reply.resend && table.upload) reply = await this.page.ask(table.upload).then(select)
    if (reply.error) {
      this.showColumns(table)
      return this.say(reply.error, true)
    }
    const loaded = { ...table, roles: reply.roles }
    this.showColumns(loaded)
    this.say(`${table.name || "Your file"}: ${reply.source}`)
    await this.page.use(loaded)
  }

  showColumns(table) {
    const { names, roles } = table
    const [x, ...others] = roles.x ?? []
    const picker = (title, chosen, optional) => {
      const options = names.map((name, value) => h("option", { value, selected: name === chosen }, name))
      const select = h("select", { "aria-label": title }, (optional || !chosen) && h("option", { value: "" }, "none"), options)
      return { select, element: h("label.field", {}, title, select) }
    }
    const pickers = { x: picker("x", x), y: picker("y", roles.y) }
    for (const [role, title] of Object.entries(OPTIONAL)) pickers[role] = picker(title, roles[role], true)
    const boxes = names.map((name) => h("input", { type: "checkbox", checked: others.includes(name) }))
    const apply = () => {
      const chosen = Object.fromEntries(Object.entries(pickers).map(([role, { select }]) => [role, names[select.value] ?? null]))
      const further = names.filter((name, i) => boxes[i].checked && !Object.values(chosen).includes(name))
      this.use({ ...table, roles: { ...chosen, x: [chosen.x, ...further].filter((name) => name !== null) } })
    }
    const further = names.map((name, i) => h("label.switch", {}, boxes[i], name))
    this.form.replaceChildren(
      ...Object.values(pickers).map(({ element }) => element),
      h("fieldset", { hidden: names.length < 3 }, h("legend", {}, "Further x columns, for Calibration"), further),
      button("Use these columns", apply, { class: "primary" }),
    )
  }
}
