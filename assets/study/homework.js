/** The strip above a homework: whose it is, the score so far, and Hand in. */

import { button, download, h, setText } from "lsqlab/page/dom.js"

export class HomeworkBar {
  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    this.app = app
    this.student = h("input", {
      type: "text",
      "data-student": true,
      maxlength: 100,
      autocomplete: "off",
      onchange: () => this.rename(),
    })
    this.student.addEventListener("keydown", (event) => event.key === "Enter" && this.rename())
    this.score = h("span.score", { role: "status" })
    this.handIn = button("Hand in", () => this.save(), { "data-action": "hand-in" })
    const name = h("label", {}, h("span", {}, "Name or student number"), this.student)
    this.element = h("section.homework", { "aria-label": "Homework", hidden: true }, name, this.score, this.handIn)
  }

  /** Another name has other numbers, and its own answers. */
  rename() {
    const { homework, router, state } = this.app
    if (this.student.value.trim() === homework.student) return
    homework.name(this.student.value)
    if (state.list === "slides" && state.number) router.step(state.number, { passing: true })
    else this.app.refresh()
  }

  save() {
    const { app } = this
    this.rename()
    if (!app.homework.student) {
      this.student.focus()
      return app.notify("Type your name or student number first, so that your work can be told from the others'.")
    }
    const name = `${app.homework.lecture.title} ${app.homework.student}`.replace(/[^\p{L}\p{N}]+/gu, "-").slice(-80)
    app.notify("Saved to your downloads. Upload that file to your course site.")
    download(`${name}.json`, new Blob([app.homework.handIn()], { type: "application/json" }), (words) => app.notify(words))
  }

  /** @param {import("lsqlab/page/state.js").State} state */
  show({ list, number, present }) {
    const { homework } = this.app
    const shown = list === "slides" && number > 0 && !present && homework.questions.length > 0
    this.element.hidden = !shown
    if (!shown) return
    const { gradebook, student, score, questions } = homework
    if (!this.student.matches(":focus")) this.student.value = student
    this.student.readOnly = this.handIn.hidden = Boolean(gradebook)
    const sent = gradebook
      ? gradebook.saved
        ? ", kept by the course site"
        : ". The course site did not take your last answer: reload the page"
      : ""
    setText(this.score, `${score} of ${questions.length} right${sent}`)
  }
}
