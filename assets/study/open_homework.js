/** Opens a page's homework, and keeps it in step with other tabs and with the course site. */

import { required } from "lsqlab/page/dom.js"
import { Gradebook } from "lsqlab/study/gradebook.js"
import { Homework } from "lsqlab/study/homework.js"
import { ScormHomework } from "lsqlab/study/scorm.js"

/** @param {import("lsqlab/page/app.js").App} app @returns {Homework} */
export function openHomework(app) {
  const { lecture, scorm } = app.settings
  const gradebook = scorm && Gradebook.find()
  const catchUp = () => {
    const homework = required(app.homework)
    const shown = () => JSON.stringify([homework.student, homework.attempts.length])
    const before = shown()
    homework.refresh()
    if (shown() === before) return
    // Some sites store all that a tab holds when it closes, so it must not hold an older score.
    if (homework instanceof ScormHomework) homework.report()
    app.answersChanged()
  }
  for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, catchUp)
  if (!gradebook) return new Homework(lecture).open()
  const homework = new ScormHomework(lecture, gradebook).open()
  homework.place = () => app.state.slide
  if (gradebook.place && !location.hash) history.replaceState(null, "", `#slide=${gradebook.place}`)
  addEventListener("offline", () => app.refresh())
  addEventListener("online", () => {
    homework.resend()
    app.refresh()
  })
  addEventListener("pagehide", (event) => {
    homework.resend()
    if (gradebook.mode === "normal") gradebook.note([], homework.place())
    if (!event.persisted) gradebook.finish()
  })
  return homework
}
