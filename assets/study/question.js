/** A question that marks itself: a number, a choice, a goal to reach with the controls, or a guess to place. */

import { button, h, readNumber, setText, typographic } from "lsqlab/page/dom.js"
import { recall } from "lsqlab/page/storage.js"
import { build, fillSlots } from "lsqlab/page/words.js"
import { isRight } from "lsqlab/study/sheet.js"

const WRONG = {
  number: "Not quite. Have another go.",
  choice: "Not quite.",
  goal: "Not there yet. Keep moving the controls.",
  guess: "Not quite. Compare your guess with the answer in the figure.",
}
let count = 0

export class Question {
  /** @param {import("lsqlab/page/app.js").App} app @param {any} step @param {number} number its place in its list */
  constructor(app, step, number) {
    this.app = app
    this.step = step
    this.number = number
    this.kind = step.answer.kind
    this.sheet = app.sheetOf()
    this.id = `question-${++count}`
    this.inputs = []
    this.now = h("b.now", { "aria-live": "polite" })
    this.reply = h("p.verdict", { role: "status" })
    this.solution = h("p.solution")
    this.check = button("Check", () => this.mark(), { "data-action": "check", class: "primary" })
    this.reveal = button("Show the answer", () => this.giveUp(), { "data-action": "reveal" })
    this.another = button("Another like it", () => this.redraw())
    const earlier = app.state.list === "article" && recall(`answer:${app.state.lesson}:${step.id}`)
    const buttons = h("div.actions", {}, this.check, this.reveal, this.another)
    const kept = earlier && h("p.earlier", {}, "You wrote earlier: ", h("q", {}, earlier))
    this.element = h("div.question", { "data-question": step.id }, this.entry(), buttons, this.reply, this.solution, kept)
    this.shownKey = []
    this.revealed = false
  }

  entry() {
    const { step, id } = this
    const { choices, wants } = step.answer
    const onkeydown = (event) => event.key === "Enter" && this.mark()
    if (this.kind === "number") {
      this.inputs = [
        h("input", { type: "text", "data-answer": true, autocomplete: "off", maxlength: 60, "aria-describedby": id, onkeydown }),
      ]
      return h("p.entry", {}, h("label", {}, "Your answer ", this.inputs), h("small", { id }, wants))
    }
    if (this.kind === "choice") {
      this.inputs = choices.map((_, i) => h("input", { type: "radio", name: id, value: i + 1, "data-answer": true, onkeydown }))
      const options = choices.map((words, i) => h("label", {}, this.inputs[i], h("span", {}, build(words))))
      return h("div.choices", { role: "radiogroup", "aria-label": "Choices" }, options)
    }
    if (this.kind === "guess")
      return h(
        "p.entry",
        {},
        h(
          "small",
          {},
          `Drag your ${step.variants[0].guess.kind} in the figure, or Tab to it and use the arrow keys. You have one try.`,
        ),
      )
    return h("p.entry", {}, h("span", {}, `Goal: ${typographic(wants)}. `), this.now)
  }

  get active() {
    return this.app.state.number === this.number
  }

  /** What the student has given, or a sentence on why that is no answer yet. @returns {any} */
  attempt() {
    const { app, inputs, step } = this
    if (this.kind === "guess") return { given: app.state.guess }
    if (this.kind === "choice") {
      const chosen = inputs.find((input) => input.checked)
      return chosen ? { given: [Number(chosen.value)] } : "Choose one first."
    }
    if (this.kind === "goal") {
      const { frame, values } = app.frames.shown()
      const reached = readNumber((frame.readouts[step.answer.readout] ?? "").replace("∞", "1e308"))
      return { given: reached === undefined ? [] : [reached], values }
    }
    const typed = inputs[0].value.trim()
    const number = readNumber(typed)
    if (number !== undefined) return { given: [number], typed }
    if (/^\D?\d+,\d{3}$/.test(typed))
      return `${typed} could be ${typed.replace(",", ".")} or ${typed.replace(",", "")}. Type the one that you mean.`
    return "Type one number, such as 0.5, 1/3 or 1e-3."
  }

  async mark() {
    const { app, sheet, step } = this
    if (!this.active) await app.router.step(this.number, { passing: true })
    await app.router.queue
    while (app.frames.busy && this.kind === "goal") await new Promise(requestAnimationFrame)
    if (sheet.done(step) || this.revealed) return
    const attempt = sheet.obstacle || this.attempt()
    if (typeof attempt === "string") return this.say(undefined, attempt)
    const { tries = 0, solved, variant } = sheet.record(step)
    const right = isRight(attempt.given, sheet.variant(step).accept)
    sheet.save(step, { ...attempt, tries: tries + 1, variant, solved: solved || right, seen: this.kind === "guess" })
    app.store.change({ revealed: sheet.done(step) })
  }

  async giveUp() {
    const { app, sheet, step } = this
    if (!this.active) await app.router.step(this.number, { passing: true })
    if (!app.state.present) sheet.save(step, { ...sheet.record(step), seen: true })
    app.store.change({ revealed: true })
  }

  async redraw() {
    const { variant = 0, solved } = this.sheet.record(this.step)
    this.sheet.save(this.step, { variant: (variant + 1) % this.step.variants.length, solved })
    await this.app.router.step(this.number, { passing: true })
    ;(this.inputs[0] ?? this.check).focus({ preventScroll: true })
  }

  say(verdict, ...words) {
    if (verdict) this.reply.dataset.verdict = verdict
    else delete this.reply.dataset.verdict
    this.reply.replaceChildren(...words)
  }

  /** The reply to what was last checked: the choice's own, or the hint for a likely slip. @param {import("lsqlab/study/sheet.js").Attempt} attempt */
  answerBack({ given }, variant) {
    const { why, hints } = this.step.answer
    const right = isRight(given, variant.accept)
    const slip = right ? -1 : (variant.slips?.findIndex((accept) => isRight(given, accept)) ?? -1)
    const reason = (this.kind === "choice" && why[given[0] - 1]) || hints[slip]
    this.say(
      right ? "right" : "wrong",
      h("b", {}, right ? "Right." : reason ? WRONG.choice : WRONG[this.kind]),
      " ",
      ...build(reason ?? []),
    )
    fillSlots(this.reply, variant.readouts)
  }

  /** @param {boolean} revealed whether the answer is on show */
  show(revealed) {
    const { sheet, step } = this
    const [record, variant] = [sheet.record(step), sheet.variant(step)]
    const key = [record, variant, revealed]
    if (key.every((part, i) => part === this.shownKey[i])) return
    const focused = this.element.matches(":focus-within")
    if (record !== this.shownKey[0])
      for (const input of this.inputs) {
        if (this.kind === "choice") input.checked = Number(input.value) === record.given?.[0]
        else input.value = record.typed ?? record.given?.[0] ?? ""
      }
    this.shownKey = key
    this.revealed = revealed
    for (const input of this.inputs) {
      input.toggleAttribute(this.kind === "choice" ? "disabled" : "readonly", revealed)
      input.parentElement.classList.toggle(
        "the-answer",
        revealed && this.kind === "choice" && isRight([Number(input.value)], variant.accept),
      )
    }
    if (record.given) this.answerBack(record, variant)
    else this.say(undefined)
    setText(
      this.solution,
      revealed && variant.number && !sheet.right(step) ? `The answer is ${typographic(variant.number)}.` : "",
    )
    this.check.hidden = this.reveal.hidden = revealed
    setText(this.reveal, sheet.redraws ? "Show the answer" : "Give up and show the answer")
    setText(this.another, step.variants.length > 1 ? "Another like it" : "Try again")
    this.another.hidden = !sheet.redraws || this.app.state.present || !(revealed || step.variants.length > 1)
    if (focused && revealed) {
      this.reply.tabIndex = -1
      this.reply.focus({ preventScroll: true })
    }
  }

  /** @param {Record<string, string>} readouts of the frame on show */
  painted(readouts) {
    if (this.kind === "goal") setText(this.now, `It is now ${typographic(readouts[this.step.answer.readout] ?? "—")}.`)
  }
}
