/** Homework in the cases that chance would seldom find, and what earlier releases stored. */

import assert from "node:assert/strict"
import { beforeEach, test } from "node:test"

import { Practice } from "lsqlab/study/answer_store.js"
import { carryOver, isSameHomework } from "lsqlab/study/fingerprints.js"
import { handIn, loadHandIn } from "lsqlab/study/handin.js"
import { variantOf } from "lsqlab/study/marks.js"
import { answer, given, newBrowser, Site, Tab } from "./mocks.mjs"

const { quiz, otherQuiz, sheet, mended, longest, stored } = given
const verdicts = (homework) => homework.questions.map((step) => homework.right(step))

beforeEach(() => newBrowser())

test("a name typed at Hand in keeps the answers", () => {
  const { homework } = new Tab(quiz)
  for (const step of homework.questions) answer(homework, step, true)
  homework.rename("Student 1")
  assert.equal(JSON.parse(handIn(homework)).score, 2)
  homework.rename("Student 1, s1234")
  assert.equal(homework.student, "Student 1", "it waits to hear who that is")
  homework.correctName(homework.newName)
  const { student, score } = JSON.parse(handIn(homework))
  assert.deepEqual([student, score], ["Student 1, s1234", 2])
})

test("nameless work from an earlier visit is not given to the next student unasked", () => {
  answer(new Tab(quiz).homework, quiz.steps[0], true)
  const { homework } = new Tab(quiz)
  homework.rename("Student 2")
  assert.ok(homework.obstacle)
  homework.changeStudent(homework.newName)
  assert.equal(homework.score, 0)
})

test("two quizzes of one shape and one title share nothing", () => {
  answer(new Tab(quiz).homework, quiz.steps[0], true)
  assert.equal(new Tab(otherQuiz).homework.untried.length, 2)
})

test("a corrected name keeps the numbers that the first one drew", () => {
  const { homework } = new Tab(sheet)
  homework.rename("a")
  answer(homework, sheet.steps[0], false)
  const drawn = homework.questions.map((step) => homework.variantNumber(step))
  for (const name of "bcdef") {
    homework.correctName(name)
    assert.deepEqual([homework.drawn, ...homework.questions.map((step) => homework.variantNumber(step))], ["a", ...drawn])
  }
})

test("where nothing can be stored, the page says so before the first answer, and Hand in still works", () => {
  newBrowser({ setItem: () => assert.fail("full") })
  const { homework } = new Tab(quiz)
  assert.match(homework.remark, /cannot keep/)
  assert.match(new Practice("progress:line").warning, /cannot keep/)
  answer(homework, quiz.steps[0], true)
  homework.rename("a")
  assert.equal(JSON.parse(handIn(homework)).score, 1)
})

test("a damaged hand-in is refused, and loses nothing", () => {
  const { homework } = new Tab(quiz)
  homework.rename("a")
  answer(homework, quiz.steps[0], true)
  const file = handIn(homework)
  for (const text of [
    file.slice(0, -5),
    "[]",
    file.replace('"given":[', '"given":["x",'),
    file.replace('"format":2', '"format":3'),
  ])
    assert.match(loadHandIn(homework, text), /damaged|newer/)
  assert.equal(homework.score, 1)
})

test("mending what is right raises the grade on opening", () => {
  const site = new Site()
  answer(site.launch(quiz), quiz.steps[0], false)
  assert.equal(site.score, 0)
  newBrowser()
  site.launch(mended)
  assert.equal(site.score, 50)
})

test("nothing is scored in a review or a preview", () => {
  for (const mode of [
    { "cmi.core.lesson_mode": "review" },
    { "cmi.core.lesson_mode": "browse" },
    { "cmi.core.credit": "no-credit" },
  ]) {
    newBrowser()
    const site = new Site()
    answer(site.launch(quiz), quiz.steps[0], true)
    Object.assign(site.kept, mode)
    const homework = site.launch(quiz)
    answer(homework, quiz.steps[1], true)
    assert.match(homework.remark, /nothing that you do/)
    site.launch(quiz)
    assert.equal(site.score, 50)
  }
})

test("a new attempt is blank, and has other numbers", () => {
  const first = new Site().launch(sheet)
  first.add(sheet.steps[0], { seen: true })
  const second = new Site().launch(sheet)
  assert.equal(second.untried.length, second.questions.length)
  assert.notEqual(second.variantNumber(sheet.steps[0]), first.variantNumber(sheet.steps[0]))
})

test("the longest package fits in a course site", () => {
  const site = new Site()
  const homework = site.launch(longest)
  for (const step of homework.questions) answer(homework, step, true)
  newBrowser()
  assert.equal(site.launch(longest).percent, 100)
})

test("format 1 in a browser opens for each student", () => {
  newBrowser(stored.localStorage)
  for (const [name, expected, untried] of [
    ["student  12", [true, true, false, true], 0],
    ["S0007", [false, false, true, false], 2],
    ["Student 12", [true, true, false, true], 0],
  ]) {
    const { homework } = new Tab(stored.lecture)
    homework.rename(name)
    assert.deepEqual([verdicts(homework), homework.untried.length], [expected, untried])
  }
})

test("format 1 in a course site opens, and stays on another device", () => {
  const site = new Site(stored.cmi)
  for (let device = 0; device < 2; device++, newBrowser())
    assert.deepEqual([verdicts(site.launch(stored.lecture)), site.score], [[true, true, false, true], 75])
})

test("a hand-in in format 1 loads back", () => {
  const { homework } = new Tab(stored.lecture)
  assert.equal(loadHandIn(homework, stored.handIn), "")
  assert.deepEqual([homework.student, verdicts(homework)], ["s1234", [true, true, true, false]])
})

test("practice draws no numbers at which a likely slip is right, but keeps an answer to them", () => {
  const step = {
    id: "q",
    answer: { kind: "number" },
    variants: [[1], [], []].map((slipsPassed) => ({ slipsPassed, accept: [[1, 1]] })),
  }
  const practice = new Practice("progress:own")
  const drawn = [0, 1, 2].map(() => [practice.variantNumber(step), practice.redraw(step)][0])
  assert.deepEqual(drawn, [1, 2, 1])
  newBrowser({ "lsqlab:progress:own:q": '{"given":[1]}' })
  assert.deepEqual([practice.variantNumber(step), practice.right(step)], [0, true])
})

test("the page and `mark` draw the same variants, and follow questions alike", () => {
  for (const [name, variant] of given.variants) assert.equal(variantOf(name, "q1", 97), variant, name)
  for (const [old, now, carried, same] of given.carried)
    assert.deepEqual(
      [Object.fromEntries(carryOver(old, now)), [false, true].map((title) => isSameHomework(old, now, title))],
      [carried, same],
    )
})
