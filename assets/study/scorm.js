/** A course site's gradebook, through the SCORM 1.2 interface. */

import { parsed } from "lsqlab/page/storage.js"

const MOST_FRAMES = 20

/** The interface lies in one of the frames above this one, or above the window that opened it. */
function search(start) {
  for (
    let frame = start, depth = 0;
    frame && depth < MOST_FRAMES;
    frame = frame === frame.parent ? null : frame.parent, depth++
  ) {
    try {
      if (frame.API) return frame.API
    } catch {
      // That frame belongs to another site.
    }
  }
}

export class Gradebook {
  /** @returns {Gradebook | undefined} */
  static find() {
    const api = search(window) ?? search(window.opener ?? window.top.opener)
    return api && String(api.LMSInitialize("")) === "true" ? new Gradebook(api) : undefined
  }

  constructor(api) {
    this.api = api
    this.student = String(api.LMSGetValue("cmi.core.student_id"))
    /** Whether the course site took the last report. */
    this.saved = true
    if (api.LMSGetValue("cmi.core.lesson_status") === "not attempted") api.LMSSetValue("cmi.core.lesson_status", "incomplete")
    api.LMSSetValue("cmi.core.exit", "suspend")
    api.LMSCommit("")
    addEventListener("pagehide", (event) => event.persisted || api.LMSFinish(""))
  }

  /** The answers of the last visit, if they were to this sheet. @returns {import("lsqlab/study/sheet.js").Attempt[]} */
  resume(sheet) {
    const stored = parsed(this.api.LMSGetValue("cmi.suspend_data"))
    if (!Array.isArray(stored) || stored[0] !== sheet) return []
    return stored.slice(1).map(([seen, ...given]) => ({ seen: Boolean(seen), given: given.length ? given : undefined }))
  }

  /** After every answer, since a score that is sent only on closing is often lost. The site decides what passes. */
  report(sheet, records, score, finished) {
    // Only a guess has two numbers, and it is no finer than a pixel.
    const brief = records.map(({ seen, given = [] }) => [
      Number(Boolean(seen)),
      ...given.map((value) => (given.length > 1 ? Number(value.toPrecision(12)) : value)),
    ])
    const values = {
      "cmi.suspend_data": JSON.stringify([sheet, ...brief]),
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(Math.round((10000 * score) / records.length) / 100),
      "cmi.core.lesson_status": finished ? "completed" : "incomplete",
      "cmi.core.exit": "suspend",
    }
    const replies = [...Object.entries(values).map(([key, value]) => this.api.LMSSetValue(key, value)), this.api.LMSCommit("")]
    this.saved = replies.every((reply) => String(reply) === "true")
  }
}
