/** A browser's storage and a course site, for running homework in Node. */

import { readFileSync } from "node:fs"

import { Gradebook } from "lsqlab/study/gradebook.js"
import { Homework } from "lsqlab/study/homework.js"
import { ScormHomework } from "lsqlab/study/scorm.js"

export const given = JSON.parse(readFileSync(0, "utf-8"))

class Storage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null
  }
  setItem(key, value) {
    this[key] = value
  }
  removeItem(key) {
    delete this[key]
  }
}

globalThis.window = globalThis
const use = (name, value) => Object.defineProperty(globalThis, name, { value, configurable: true })

/** From now on, everything happens in a browser that holds only this. */
export function newBrowser(stored = {}) {
  use("localStorage", Object.assign(new Storage(), stored))
  use("navigator", { onLine: true })
}

export class Tab {
  session = new Storage()

  constructor(lecture) {
    this.load(lecture, false)
  }

  load(lecture, reload = true) {
    use("sessionStorage", this.session)
    this.page = new Homework(lecture).open(reload)
  }

  /** Its homework, which has heard nothing from other tabs. */
  get homework() {
    use("sessionStorage", this.session)
    return this.page
  }
}

/** Like Moodle, it says "true" when it is out of reach, and sends only the values that differ from those it last sent. */
export class Site {
  reachable = true

  constructor(kept = {}) {
    this.kept = { "cmi.core.student_id": "s1234", ...kept }
  }

  get score() {
    return Math.round(100 * Number(this.kept["cmi.core.score.raw"])) / 100
  }

  launch(lecture) {
    const [values, sent] = [{ ...this.kept }, { ...this.kept }]
    const api = {
      LMSGetValue: (name) => values[name],
      LMSSetValue: (name, value) => String(value.length <= 4096 && (values[name] = value) !== undefined),
      LMSCommit: () => {
        for (const name in values) if (values[name] !== sent[name] && this.reachable) this.kept[name] = values[name]
        Object.assign(sent, values)
        return "true"
      },
    }
    use("sessionStorage", new Storage())
    return new ScormHomework(lecture, new Gradebook(api)).open()
  }
}

/** Check a right answer to the student's own numbers, or a wrong one. */
export function answer(homework, step, right) {
  const given = homework.variant(step).accept.map(([low, high]) => (low + high) / 2)
  const wrong = step.answer.kind === "choice" ? [(given[0] % step.answer.choices.length) + 1] : given.map((each) => each + 7)
  homework.add(step, { given: right ? given : wrong })
}
