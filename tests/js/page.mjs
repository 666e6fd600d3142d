/** The page's state, course and router with no page round them. Python's descriptions come on standard input. */

import { readFileSync } from "node:fs"

import { parse, print } from "lsqlab/page/address.js"
import { Course } from "lsqlab/page/course.js"
import { Library } from "lsqlab/page/library.js"
import { Router } from "lsqlab/page/router.js"
import { blankState, Store } from "lsqlab/page/state.js"
import { AnswerStore } from "lsqlab/study/answer_store.js"

export const given = JSON.parse(readFileSync(0, "utf8"))

export class Page {
  asked = []
  answers = new AnswerStore()
  answersOf = () => this.answers
  wait() {}

  constructor(settings = given.settings) {
    this.library = new Library(async ({ op, lesson }) => {
      this.asked.push(op)
      return lesson ? given[op][lesson] : given[op]
    })
    this.course = new Course(settings, this.library, this.answersOf, ({ lesson, preset }) => ({
      usual: given.usual[lesson][preset],
    }))
    this.router = new Router(this)
    this.store = new Store(
      blankState(settings),
      (state) => this.router.remember(state),
      (state) => this.course.answered(state),
    )
  }

  get state() {
    return this.store.state
  }

  get address() {
    return print(this.state, this.course)
  }

  notify(sentence) {
    throw new Error(sentence)
  }

  async open(hash) {
    await this.router.go((state) => parse(hash, this.course, state).state, { linked: true })
    return this
  }

  set(values, how = { edit: true }) {
    this.store.change({ values: { ...this.state.values, ...values } }, how)
  }
}
