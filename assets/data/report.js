/** The lab report on the loaded data. Python writes it, just as for `lsqlab fit --report`. */

import { button, download, h } from "lsqlab/page/dom.js"
import { readNumber } from "lsqlab/page/read_number.js"
import { say, t } from "lsqlab/page/say.js"

const methodsWords = () => ({ ols: t`Least squares`, ridge: t`Ridge`, lasso: t`Lasso`, tls: t`Total least squares` })
const rulesWords = () => ({ gcv: t`by GCV`, loo: t`by leave-one-out`, kfold: t`by k-fold`, typed: t`by hand` })

/**
 * Says the words of what Python has written as HTML. Code and the columns' names stay.
 * @param {Element} root @param {import("lsqlab/data/roles.js").Roles} roles
 */
export function sayWithin(root, roles) {
  const names = Object.values(roles)
    .flat()
    .filter((name) => typeof name === "string")
  for (const element of root.querySelectorAll(":not(pre, style, var)")) {
    for (const node of element.childNodes) if (node instanceof Text && node.data.trim()) node.data = say(node.data, names)
    if (element.ariaLabel) element.ariaLabel = say(element.ariaLabel, names)
  }
}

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
    this.method = choice(t`Method`, methodsWords())
    this.rule = choice(t`How λ is chosen`, rulesWords())
    this.lam = h("input.amount", { "aria-label": say("λ"), value: "1" })
    this.origin = h("input", { type: "checkbox" })
    this.standardize = h("input", { type: "checkbox", checked: true })
    this.penalty = h(
      "span",
      {},
      h("label", {}, h("b.penalty", {}, say("λ")), this.rule),
      this.lam,
      h("label", {}, this.standardize, t`Standardise the columns`),
    )
    const save = () => download("lsqlab-report.html", new Blob([this.saved()], { type: "text/html" }), notify)
    this.save = button(t`Save the report`, save, { class: "primary" })
    this.article = h("div.report-view", { tabindex: 0, role: "region", "aria-label": t`The report` })
    const settings = h(
      "div.settings",
      { onchange: () => this.refresh() },
      this.method,
      this.penalty,
      h("label", {}, this.origin, t`Through the origin`),
      this.save,
    )
    this.element = h("div.report-pane", { hidden: true }, settings, this.article)
    this.document = ""
    this.roles = {}
    this.turn = 0
  }

  /** Stated errors ask for the method that uses them. @param {import("lsqlab/data/roles.js").Roles} roles */
  suit(roles) {
    const stated = (roles.sigma_x ?? roles.sigma_y) != null && roles.x?.length === 1 && !roles.weights
    if (stated !== Boolean(this.stated)) this.method.value = stated ? "tls" : "ols"
    this.stated = stated
    this.roles = roles
  }

  /** The printable file, in the page's words. */
  saved() {
    const page = new DOMParser().parseFromString(this.document, "text/html")
    page.documentElement.lang = this.element.closest("[lang]").lang
    sayWithin(page.documentElement, this.roles)
    return `<!doctype html>\n${page.documentElement.outerHTML}`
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
    const reply = unfit ? { error: t`λ must be a number that is zero or more.` } : await this.ask({ op: "report", fit })
    if (turn !== this.turn) return
    this.article.setAttribute("aria-busy", "false")
    this.save.disabled = Boolean(reply.error)
    this.document = reply.document
    if (reply.error) return this.article.replaceChildren(h("p.refusal", { role: "alert" }, reply.error))
    this.article.innerHTML = reply.article // Python has escaped every word of the user's
    sayWithin(this.article, this.roles)
  }
}
