/** Random actions on homework, beside a model that is simple enough to trust. It prints the files that were handed in. */

import assert from "node:assert/strict"

import { handIn, loadHandIn } from "lsqlab/study/handin.js"
import { seeded } from "../js/seeded.mjs"
import { answer, given, newBrowser, Site, Tab } from "./mocks.mjs"

/** For each question: the tries used, and its result once it is closed. A question is known by its `meaning`. */
class Model {
  questions = new Map()

  act(step, action) {
    const question = this.questions.get(step.meaning) ?? { tries: 0 }
    this.questions.set(step.meaning, question)
    if ("won" in question) return
    const allowed = step.answer.tries ?? (step.answer.kind === "choice" ? 1 : Infinity)
    if (action !== "wrong" || ++question.tries >= allowed) question.won = action === "right"
  }

  score(lecture) {
    return lecture.steps.reduce((sum, step) => sum + (this.questions.get(step.meaning)?.won ? step.answer.marks : 0), 0)
  }
}

function act(homework, model, pick) {
  const [step, action] = [pick(homework.questions), pick(["right", "right", "wrong", "wrong", "wrong", "give up"])]
  if (action === "give up") homework.add(step, { seen: true })
  else answer(homework, step, action === "right")
  model.act(step, action)
}

const handed = []

function inFiles(seed) {
  const { pick } = seeded(seed)
  const version = given.sheets.map(() => 0)
  const lectureOf = (sheet) => given.sheets[sheet][version[sheet]]
  const people = ["a", "b"].map((name) => ({ name: `${name}${seed}`, models: given.sheets.map(() => new Model()) }))
  const sit = (tab, person) => {
    const other = person !== tab.person
    tab.homework.rename(person.name)
    if (tab.homework.newName !== undefined) tab.homework[other ? "changeStudent" : "correctName"](person.name)
    return Object.assign(tab, { person, model: person.models[tab.sheet] })
  }
  const open = (sheet) => {
    const tab = Object.assign(new Tab(lectureOf(sheet)), { sheet })
    assert.deepEqual([tab.homework.student, tab.homework.score], ["", 0], "a new tab shows nobody's work")
    return sit(tab, pick(people))
  }
  newBrowser()
  const tabs = [open(0), open(0), open(1)]
  const actions = {
    answer: (tab) => act(tab.homework, tab.model, pick),
    reload: (tab) => tab.load(lectureOf(tab.sheet)),
    reopen: (tab) => (tabs[tabs.indexOf(tab)] = open(pick([0, 1]))),
    swap: (tab) => sit(tab, pick(people)),
    rename: (tab) => {
      // With no work on show, another name is simply another student.
      tab.homework.refresh()
      if (!tab.homework.attempts.length) return
      tab.person.name += pick([" 1", " Ö"])
      sit(tab, tab.person)
    },
    replace: (tab) => (version[tab.sheet] = Math.min(version[tab.sheet] + 1, given.sheets[tab.sheet].length - 1)),
    "hand in": ({ homework, person, model, sheet }, stored) => {
      const file = handIn(homework)
      if (homework.lecture === given.sheets[sheet].at(-1)) handed.push({ sheet, file, score: model.score(homework.lecture) })
      newBrowser()
      const elsewhere = new Tab(homework.lecture).homework
      assert.equal(loadHandIn(elsewhere, file), "")
      assert.deepEqual([elsewhere.student, elsewhere.score], [person.name, model.score(homework.lecture)])
      assert.match(loadHandIn(new Tab(lectureOf(1 - sheet)).homework, file), /another homework/)
      newBrowser(stored)
    },
  }
  const done = []
  for (let count = 0; count < 60; count++) {
    const [name, tab] = [pick([...Object.keys(actions), "answer", "answer", "answer"]), pick(tabs)]
    done.push(`${name} in ${tabs.indexOf(tab)}`)
    actions[name](tab, { ...localStorage })
    if (["answer", "reload", "swap"].includes(name))
      assert.deepEqual(
        [tab.homework.student, tab.homework.score],
        [tab.person.name, tab.model.score(tab.homework.lecture)],
        `seed ${seed}: ${done}`,
      )
  }
}

function inACourseSite(seed) {
  const { pick } = seeded(seed)
  const [site, model, versions] = [new Site(), new Model(), [...given.sheets[0]]]
  newBrowser()
  let tabs = [site.launch(versions[0]), site.launch(versions[0])]
  const done = []
  const check = () => {
    const [{ outOf }] = tabs
    assert.equal(site.score, Math.round((10000 * model.score(versions[0])) / outOf) / 100, `seed ${seed}: ${done}`)
  }
  const reopenAll = () => {
    site.reachable = navigator.onLine = true
    tabs = tabs.map(() => site.launch(versions[0]))
    check()
  }
  const actions = {
    answer: (tab) => {
      act(tab, model, pick)
      if (site.reachable) check()
    },
    offline: () => (site.reachable = navigator.onLine = false),
    "out of reach, unnoticed": () => (site.reachable = false),
    reconnect: () => {
      site.reachable = navigator.onLine = true
      for (const tab of tabs) tab.resend()
      check()
    },
    reopen: reopenAll,
    replace: () => versions.length > 1 && versions.shift() && reopenAll(),
    "another device": () => {
      reopenAll()
      newBrowser()
      reopenAll()
    },
  }
  for (let count = 0; count < 40; count++) {
    done.push(pick([...Object.keys(actions), ...Array(8).fill("answer")]))
    actions[done.at(-1)](pick(tabs))
  }
}

for (let seed = 0; seed < 40; seed++) {
  inFiles(seed)
  inACourseSite(seed)
}
console.log(JSON.stringify(handed))
