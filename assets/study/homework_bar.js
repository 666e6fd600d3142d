/** The strip above a homework: whose it is, the score so far, Hand in, and what the student should know. */

import { button, download, h, required, setText } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"
import { handIn, loadHandIn, MOST_BYTES } from "lsqlab/study/handin.js"
import { identity } from "lsqlab/study/marks.js"
import { ScormHomework } from "lsqlab/study/scorm.js"

const nameFirst = () => t`Type your name or student number first, so that your work can be told from the others'.`
const outdatedWords = () => t`A question has changed since you answered it. Please answer it again.`
const noClicker = () => t`You are at work on this homework, so the clicker shows no answers. To present it, open it in a new tab.`

export class HomeworkBar {
  /** Whether Hand in was pressed, and waits for an answer about the name. */
  handingIn = false

  /** @param {import("lsqlab/page/app.js").App} app */
  constructor(app) {
    this.app = app
    this.student = h("input", {
      type: "text",
      "data-student": true,
      maxlength: 100,
      autocomplete: "off",
      list: "students",
      onchange: () => this.rename(),
      onkeydown: (event) => event.key === "Enter" && this.rename(),
    })
    this.students = h("datalist", { id: "students" })
    this.score = h("span.score", { role: "status" })
    const load = button(t`Open a hand-in`, () => this.chooseFile(), { title: t`Go on from a file that Hand in saved` })
    this.files = h(
      "span.files",
      {},
      load,
      button(t`Hand in`, () => this.save(), { "data-action": "hand-in" }),
    )
    this.asking = h("span", { role: "alert" })
    this.yes = button("", () => this.settle(true), { "data-action": "same-student" })
    const no = button(t`No, I am another student`, () => this.settle(false), { "data-action": "other-student" })
    this.who = h("p.who", {}, this.asking, this.yes, no)
    this.remark = h("p.remark", { role: "status" })
    const name = h("label", {}, h("span", {}, t`Name or student number`), this.student, this.students)
    const parts = [name, this.score, this.files, this.who, this.remark]
    this.element = h("section.homework", { "aria-label": t`Homework`, hidden: true }, parts)
  }

  /** The bar is on show only where there is one. */
  get homework() {
    return required(this.app.homework)
  }

  rename() {
    const { homework } = this
    if (homework instanceof ScormHomework || this.student.value.trim() === (homework.newName ?? homework.student)) return
    this.handingIn = false
    homework.rename(this.student.value)
    this.app.answersChanged()
  }

  /** @param {boolean} same whether the work on show is this student's */
  settle(same) {
    const { homework } = this
    const name = homework.newName ?? ""
    if (same) homework.correctName(name)
    else homework.changeStudent(name)
    this.app.answersChanged()
    if (same && this.handingIn) this.save()
    this.handingIn = false
  }

  async save() {
    const { app, homework } = this
    this.rename()
    await app.router.queue
    this.handingIn = homework.newName !== undefined
    if (this.handingIn) return this.yes.focus()
    if (!homework.student) {
      this.student.focus()
      return app.notify(nameFirst())
    }
    const file = new Blob([handIn(homework)], { type: "application/json" })
    const untried = homework.untried.map((step) => homework.lecture.steps.indexOf(step) + 1)
    const { language } = app.settings.wording
    const places = new Intl.ListFormat(language === "en" ? "en-GB" : language).format(untried.map(String))
    const slides = untried.length > 1 ? t`slides ${places}` : t`slide ${places}`
    app.notify(
      untried.length
        ? t`Saved to your downloads, but with no checked answer on ${slides}. You can answer, press Check, and hand in again.`
        : t`Saved to your downloads. Upload that file to your course site.`,
    )
    const name = `${homework.lecture.title} ${homework.student}`.replace(/[^\p{L}\p{N}]+/gu, "-").slice(-80)
    download(`${name}.json`, file, (words) => app.notify(words))
  }

  chooseFile() {
    const { app } = this
    const onchange = async () => {
      const [file] = input.files
      const refusal = loadHandIn(this.homework, file.size > MOST_BYTES ? "" : await file.text())
      await app.answersChanged()
      app.notify(refusal || t`The answers of ${this.homework.student} are back.`)
    }
    const input = h("input", { type: "file", onchange })
    input.click()
  }

  /** The question about who is at the keyboard, and the answer that says "the same person". */
  whose() {
    const { newName, student, inherited } = this.homework
    if (newName !== undefined && student)
      return [t`The answers here are those of “${student}”. Is “${newName}” the same person?`, t`Yes, correct my name`]
    return inherited ? [t`Some answers were given here earlier, with no name. Are they yours?`, t`Yes, they are mine`] : ["", ""]
  }

  /** @param {import("lsqlab/page/state.js").State} state */
  show({ list, number, present }) {
    const { homework } = this.app
    const shown = list === "slides" && number > 0 && homework && homework.questions.length > 0 && (!present || homework.atWork)
    this.element.hidden = !shown
    if (!shown) return
    const { student, newName, drawn, score, outOf, questions, work } = homework
    const inSite = homework instanceof ScormHomework
    if (!this.student.matches(":focus")) this.student.value = newName ?? student
    this.student.readOnly = this.files.hidden = inSite
    if (this.students.children.length !== work.students.length)
      this.students.replaceChildren(...work.students.map((value) => h("option", { value })))
    const total = questions.every((step) => step.answer.marks === 1)
      ? t`${score} of ${outOf} right`
      : t`${score} of ${outOf} marks`
    setText(this.score, inSite && !homework.remark ? t`${total}, sent to the course site` : total)
    const [question, yes] = this.whose()
    this.who.hidden = !question
    setText(this.asking, question)
    setText(this.yes, yes)
    const borrowed = !inSite && identity(drawn) !== identity(student) && questions.some((step) => step.variants.length > 1)
    const remarks = [
      homework.remark,
      homework.hasOutdated && outdatedWords(),
      borrowed && t`Your numbers stay those that were drawn for “${drawn}”.`,
      present && !inSite && noClicker(),
    ]
    setText(this.remark, remarks.filter(Boolean).join(" "))
  }
}
