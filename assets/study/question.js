/** A question that marks itself: a number, a choice, a goal to reach with the controls, or a guess to place. */

import { button, h, required, same, setText, typographic } from "lsqlab/page/dom.js"
import { DATA_PRESET } from "lsqlab/page/figure_state.js"
import { readNumber } from "lsqlab/page/read_number.js"
import { say, t } from "lsqlab/page/say.js"
import { recall } from "lsqlab/page/storage.js"
import { build, fillSlots } from "lsqlab/page/words.js"
import { isRight } from "lsqlab/study/marks.js"
import { movableIn } from "lsqlab/study/question_state.js"

const wrongWords = () => ({
  number: t`Not quite. Have another go.`,
  choice: t`Not quite.`,
  goal: t`Not there yet. Keep moving the controls.`,
  guess: t`Not quite. Compare your guess with the answer in the figure.`,
})
let count = 0

/** A button's job may change under the first click of a double-click, so the second does nothing. @param {() => any} act */
const once = (act) => (event) => event.detail < 2 && act()

/** A readout's text as the numbers that are compared. @param {string | undefined} text */
function reading(text = "") {
  const number = readNumber(text.replace("∞", "1e308"))
  return number === undefined ? [] : [number]
}

export class Question {
  /** @param {import("lsqlab/page/app.js").App} app @param {any} step @param {number} number its place in its list */
  constructor(app, step, number) {
    this.app = app
    this.step = step
    this.number = number
    this.kind = step.answer.kind
    this.answers = app.answersOf()
    this.id = `question-${++count}`
    this.inputs = []
    this.now = h("b.now", { "aria-live": "polite" })
    this.reply = h("p.verdict", { role: "status" })
    this.solution = h("p.solution")
    this.check = button(
      t`Check`,
      once(() => this.mark()),
      { "data-action": "check", class: "primary" },
    )
    // Pressing Check ends the typing of a name, which may draw other numbers before the click arrives.
    this.check.addEventListener("pointerdown", () => (this.pressedOn = this.answers.variant(step)))
    this.pressedOn = undefined
    this.reveal = button(
      t`Show the answer`,
      once(() => this.giveUp()),
      { "data-action": "reveal" },
    )
    this.another = button(
      t`Another like it`,
      once(() => this.redraw()),
    )
    this.hints = h("ol.hints", { "aria-live": "polite" })
    this.hint = button("", () => this.nextHint(), { "data-action": "hint" })
    this.worth = h("small.worth")
    const earlier = app.state.list === "article" && recall(`answer:${app.state.lesson}:${step.id}`)
    const buttons = h("div.actions", {}, this.check, this.hint, this.reveal, this.another, this.worth)
    const kept = earlier && h("p.earlier", {}, t`You wrote earlier:`, " ", h("q", {}, earlier))
    this.warning = h("p.earlier")
    const parts = [this.entry(), this.hints, buttons, this.reply, this.solution, kept, this.warning]
    this.element = h("div.question", { "data-question": step.id, oninput: () => this.keepDraft() }, parts)
    this.shownKey = ""
    this.revealed = false
  }

  entry() {
    const { step, id } = this
    const { choices, wants, several } = step.answer
    const onkeydown = (event) => event.key === "Enter" && this.mark()
    if (this.kind === "number") {
      this.inputs = [
        h("input", { type: "text", "data-answer": true, autocomplete: "off", maxlength: 60, "aria-describedby": id, onkeydown }),
      ]
      return h("p.entry", {}, h("label", {}, t`Your answer`, " ", this.inputs), h("small", { id }, say(wants)))
    }
    if (this.kind === "choice") {
      const type = several ? "checkbox" : "radio"
      this.inputs = choices.map((_, i) => h("input", { type, name: id, value: i + 1, "data-answer": true, onkeydown }))
      const options = choices.map((words, i) => h("label", {}, this.inputs[i], h("span", {}, build(words))))
      const group = { role: several ? "group" : "radiogroup", "aria-label": t`Choices` }
      return h("div.choices", group, several && h("small", {}, t`Tick all that apply.`), options)
    }
    if (this.kind === "guess")
      return h(
        "p.entry",
        {},
        h(
          "small",
          {},
          step.variants[0].guess.kind === "line"
            ? t`Drag your line in the figure, or Tab to it and use the arrow keys.`
            : t`Drag your point in the figure, or Tab to it and use the arrow keys.`,
        ),
      )
    return h("p.entry", {}, h("span", {}, t`Goal: ${typographic(say(wants))}.`, " "), this.now)
  }

  get active() {
    return this.app.state.number === this.number
  }

  get choices() {
    return this.inputs.filter((input) => input.checked).map((input) => Number(input.value))
  }

  keepDraft() {
    const { inputs, kind, choices } = this
    Object.assign(this.answers.draft(this.step), kind === "choice" ? { choices } : { typed: inputs[0].value })
  }

  nextHint() {
    const draft = this.answers.draft(this.step)
    draft.hints = (draft.hints ?? 0) + 1
    this.show(this.revealed)
  }

  /** The hints that were asked for, what the question is worth, and the tries that are left. @param {boolean} revealed */
  showHelp(revealed) {
    const { answers, step } = this
    const { hints, marks } = step.answer
    const shown = hints.slice(0, answers.draft(step).hints ?? 0)
    this.hints.replaceChildren(...shown.map((words) => h("li", {}, build(words))))
    fillSlots(this.hints, answers.variant(step).readouts)
    this.hint.hidden = revealed || shown.length === hints.length
    setText(this.hint, shown.length ? t`Another hint` : t`Hint`)
    const [left, first] = [answers.triesLeft(step), !answers.record(step).tries]
    const atFirst = left === 1 ? t`You have one try.` : t`You have ${left} tries.`
    const tries = first ? atFirst : left === 1 ? t`You have one try left.` : t`You have ${left} tries left.`
    setText(
      this.worth,
      [marks !== 1 && !revealed && t`${marks} marks.`, left < Infinity && !revealed && tries].filter(Boolean).join(" "),
    )
  }

  /** Whether the figure fits other data than those that the question was set on. */
  get onOtherData() {
    const { state, settings } = this.app
    const { key, roles, points } = state.data ?? {}
    const own = key === settings.data?.key && same(roles, this.step.roles ?? settings.data?.roles)
    return state.preset === DATA_PRESET && !(own && (!points || this.step.answer.movable.includes("points")))
  }

  /** What the student has given, or a sentence on why that is no answer yet. @returns {any} */
  attempt() {
    const { app, inputs, step } = this
    if (this.kind === "guess") return { given: app.state.guess }
    if (this.kind === "choice") return this.choices.length ? { given: this.choices } : t`Choose one first.`
    if (this.kind === "goal") {
      if (this.onOtherData)
        return t`This question is about the course's own data, unchanged. Open this page in a new tab to answer it.`
      const { frame, values } = required(app.frames.shown())
      return { given: reading(frame.readouts[step.answer.readout]), values: movableIn(step, values) }
    }
    const typed = inputs[0].value.trim()
    const number = readNumber(typed)
    if (number !== undefined) return { given: [number], typed }
    if (/^\D?\d+,\d{3}$/.test(typed))
      return t`${typed} could be ${typed.replace(",", ".")} or ${typed.replace(",", "")}. Type the one that you mean.`
    return t`Type one number, such as 0.5, 1/3 or 1e-3.`
  }

  async mark() {
    const { app, answers, step, pressedOn } = this
    this.pressedOn = undefined
    await app.router.queue
    if (!this.active) await app.router.step(this.number, { passing: true })
    while (app.frames.busy && this.kind === "goal") await new Promise(requestAnimationFrame)
    if (answers.done(step) || this.revealed || !this.active) return
    const redrawn =
      pressedOn && pressedOn !== answers.variant(step) && t`Your name has drawn other numbers. Read the question again.`
    const attempt = answers.obstacle || redrawn || this.attempt()
    if (typeof attempt === "string") return this.say(undefined, attempt)
    answers.add(step, attempt)
    this.shownKey = ""
    app.store.change({ revealed: answers.done(step) })
  }

  async giveUp() {
    const { app, answers, step } = this
    await app.router.queue
    if (answers.obstacle) return this.say(undefined, answers.obstacle)
    if (!answers.done(step)) answers.add(step, { seen: true })
    await app.router.step(this.number, { passing: true })
  }

  async redraw() {
    this.answers.redraw(this.step)
    await this.app.router.step(this.number, { passing: true })
    ;(this.inputs[0] ?? this.check).focus({ preventScroll: true })
  }

  say(verdict, ...words) {
    if (verdict) this.reply.dataset.verdict = verdict
    else delete this.reply.dataset.verdict
    this.reply.replaceChildren(...words)
  }

  /** The reply to what was last checked: the choice's own, or the hint for a likely slip. @param {import("lsqlab/study/marks.js").Standing} attempt */
  answerBack({ given = [] }, variant) {
    const { why, slips, several } = this.step.answer
    const right = isRight(given, variant.accept)
    const slip = right ? -1 : (variant.slips?.findIndex((accept) => isRight(given, accept)) ?? -1)
    // Of several ticks, a wrong one's reply teaches most. With none wrong, one is missing.
    const picked = several ? given.find((place) => !variant.accept.flat().includes(place)) : given[0]
    const reason = (this.kind === "choice" && picked && why[picked - 1]) || slips[slip]
    // "Have another go" suits an open question, and "compare your guess" a closed one.
    const plain = this.answers.done(this.step) !== (this.kind === "guess")
    this.say(
      right ? "right" : "wrong",
      h("b", {}, right ? t`Right.` : reason || plain ? wrongWords().choice : wrongWords()[this.kind]),
      " ",
      ...build(reason ?? []),
    )
    fillSlots(this.reply, variant.readouts)
  }

  /** @param {boolean} revealed whether the answer is on show */
  show(revealed) {
    const { answers, step } = this
    const [record, variant] = [answers.record(step), answers.variant(step)]
    const draft = answers.done(step) ? {} : answers.draft(step)
    setText(this.warning, answers.warning)
    for (const input of this.inputs) {
      const typed = draft.typed ?? record.typed ?? String(record.given?.[0] ?? "")
      if (this.kind === "choice") input.checked = (draft.choices ?? record.given ?? []).includes(Number(input.value))
      else if (input.value !== typed) input.value = typed
    }
    const key = JSON.stringify([record, answers.variantNumber(step), revealed, answers.obstacle, answers.draft(step).hints])
    if (key === this.shownKey) return
    const focused = this.element.matches(":focus-within")
    this.shownKey = key
    this.revealed = revealed
    for (const input of this.inputs) {
      input.toggleAttribute(this.kind === "choice" ? "disabled" : "readonly", revealed)
      input.parentElement.classList.toggle(
        "the-answer",
        revealed && this.kind === "choice" && variant.accept.flat().includes(Number(input.value)),
      )
    }
    this.showHelp(revealed)
    const missed = revealed && !answers.right(step)
    if (record.given && !(missed && this.kind === "goal")) this.answerBack(record, variant)
    else this.say(undefined)
    const solution = variant.solution ? t`The figure now shows one way to meet the goal.` : ""
    setText(this.solution, missed ? (variant.number ? t`The answer is ${typographic(variant.number)}.` : solution) : "")
    this.check.hidden = this.reveal.hidden = revealed
    setText(this.reveal, answers.redraws ? t`Show the answer` : t`Give up and show the answer`)
    setText(this.another, step.variants.length > 1 ? t`Another like it` : t`Try again`)
    this.another.hidden = !answers.redraws || this.app.state.present || !(revealed || step.variants.length > 1)
    if (focused && revealed) {
      this.reply.tabIndex = -1
      this.reply.focus({ preventScroll: true })
    }
  }

  /** @param {Record<string, string>} readouts of the frame on show */
  painted(readouts) {
    if (this.kind !== "goal") return
    const { answers, step } = this
    const [text, { given }] = [readouts[step.answer.readout], answers.record(step)]
    const moved = !same(reading(text), given)
    const met = answers.right(step) && moved ? t`You reached ${typographic(String(given[0]))}.` : ""
    setText(this.now, met || t`It is now ${typographic(text ?? "—")}.`)
    // A verdict is about the figure that was checked.
    if (moved && this.reply.dataset.verdict === "wrong") this.say(undefined)
  }
}
