/** The lab report on the loaded data. Python writes it, just as for `lsqlab fit --report`. */

import { button, download, h } from "lsqlab/page/dom.js"
import { readNumber } from "lsqlab/page/read_number.js"

const METHODS = { ols: "Least squares", ridge: "Ridge", lasso: "Lasso", tls: "Total least squares" }
const RULES = { gcv: "by GCV", loo: "by leave-one-out", kfold: "by k-fold", typed: "by hand" }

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
    this.penalty = h(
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
      this.penalty,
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
    const lasso = this.method.value === "lasso"
    const penalised = lasso || this.method.value === "ridge"
    for (const option of this.rule.options) option.disabled = lasso && ["gcv", "loo"].includes(option.value)
    if (this.rule.selectedOptions[0].disabled) this.rule.value = "kfold"
    const typed = this.rule.value === "typed"
    this.penalty.hidden = !penalised
    this.lam.hidden = !typed
    this.save.disabled = true
    this.article.setAttribute("aria-busy", "true")
    const lam = typed ? readNumber(this.lam.value) : this.rule.value
    const fit = {
      method: this.method.value,
      intercept: !this.origin.checked,
      ...(penalised && { lam, standardize: this.standardize.checked }),
    }
    const turn = ++this.turn
    const unfit = penalised && typed && !(lam >= 0)
    const reply = unfit ? { error: "λ must be a number that is zero or more." } : await this.ask({ op: "report", fit })
    if (turn !== this.turn) return
    this.article.setAttribute("aria-busy", "false")
    this.save.disabled = Boolean(reply.error)
    this.document = reply.document
    if (reply.error) this.article.replaceChildren(h("p.refusal", { role: "alert" }, reply.error))
    else this.article.innerHTML = reply.article // Python has escaped every word of the user's
  }
}
