/** The lab report on the loaded data. Python writes it, just as for `lsqlab fit --report`. */

import { button, download, h } from "lsqlab/page/dom.js"
import { readNumber } from "lsqlab/page/read_number.js"

const METHODS = { ols: "Least squares", ridge: "Ridge", tls: "Total least squares" }
const RULES = { gcv: "by GCV", loo: "by leave-one-out", typed: "by hand" }

export class Report {
  /** @param {(request: any) => Promise<any>} ask asks about the table in the dialog @param {(sentence: string) => void} notify */
  constructor(ask, notify) {
    this.ask = ask
    const choice = (label, titles) =>
      h(
        "select",
        { "aria-label": label },
        Object.entries(titles).map(([value, title]) => h("option", { value }, title)),
      )
    this.method = choice("Method", METHODS)
    this.rule = choice("How λ is chosen", RULES)
    this.lam = h("input.amount", { "aria-label": "λ", value: "1" })
    this.origin = h("input", { type: "checkbox" })
    this.standardize = h("input", { type: "checkbox", checked: true })
    this.ridge = h(
      "span",
      {},
      h("label", {}, h("b.penalty", {}, "λ"), this.rule),
      this.lam,
      h("label", {}, this.standardize, "Standardise the columns"),
    )
    const save = () => download("lsqlab-report.html", new Blob([this.document], { type: "text/html" }), notify)
    this.save = button("Save the report", save, { class: "primary" })
    this.article = h("div.report-view", { tabindex: 0, role: "region", "aria-label": "The report" })
    const settings = h(
      "div.settings",
      { onchange: () => this.refresh() },
      this.method,
      this.ridge,
      h("label", {}, this.origin, "Through the origin"),
      this.save,
    )
    this.element = h("div.report-pane", { hidden: true }, settings, this.article)
    this.document = ""
    this.turn = 0
  }

  /** Stated errors ask for the method that uses them. @param {import("lsqlab/data/roles.js").Roles} roles */
  suit(roles) {
    const stated = (roles.sigma_x ?? roles.sigma_y) != null && roles.x?.length === 1 && !roles.weights
    if (stated !== Boolean(this.stated)) this.method.value = stated ? "tls" : "ols"
    this.stated = stated
  }

  async refresh() {
    const ridge = this.method.value === "ridge"
    const typed = this.rule.value === "typed"
    this.ridge.hidden = !ridge
    this.lam.hidden = !typed
    this.save.disabled = true
    this.article.setAttribute("aria-busy", "true")
    const lam = typed ? readNumber(this.lam.value) : this.rule.value
    const fit = {
      method: this.method.value,
      intercept: !this.origin.checked,
      ...(ridge && { lam, standardize: this.standardize.checked }),
    }
    const turn = ++this.turn
    const unfit = ridge && typed && !(lam >= 0)
    const reply = unfit ? { error: "λ must be a number that is zero or more." } : await this.ask({ op: "report", fit })
    if (turn !== this.turn) return
    this.article.setAttribute("aria-busy", "false")
    this.save.disabled = Boolean(reply.error)
    this.document = reply.document
    if (reply.error) this.article.replaceChildren(h("p.refusal", { role: "alert" }, reply.error))
    else this.article.innerHTML = reply.article // Python has escaped every word of the user's
  }
}
