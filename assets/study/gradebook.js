/** A course site's gradebook, through the SCORM 1.2 interface. */

const MOST_FRAMES = 20
/** Of 100, and too little for any gradebook to keep. */
const NUDGE = 1e-6

/** The interface lies in one of the frames above this one, or above the window that opened it. @param {any} start */
function search(start) {
  let frame = start
  for (let depth = 0; frame && depth < MOST_FRAMES; depth++) {
    try {
      if (frame.API) return frame.API
    } catch {
      // That frame belongs to another site.
    }
    frame = frame === frame.parent ? null : frame.parent
  }
}

export class Gradebook {
  /** @returns {Gradebook | undefined} */
  static find() {
    const api = search(window) ?? search(window.opener ?? window.top?.opener)
    return api && String(api.LMSInitialize("")) === "true" ? new Gradebook(api) : undefined
  }

  /** @param {any} api */
  constructor(api) {
    const get = (name) => String(api.LMSGetValue(`cmi.${name}`) ?? "")
    this.api = api
    this.student = get("core.student_id")
    this.suspended = get("suspend_data")
    /** The slide that the student was last on. */
    this.place = Number(get("core.lesson_location")) || 0
    this.opened = Date.now()
    /** The score that the site had when the page opened. */
    this.score = Number(get("core.score.raw")) || 0
    const mode = get("core.lesson_mode")
    this.mode = mode === "review" ? mode : mode === "browse" || get("core.credit") === "no-credit" ? "browse" : "normal"
    /** Whether the site says that it took the last report. Moodle says so even when it could not be reached. */
    this.taken = true
    /** @type {number | undefined} */
    this.lastScore = undefined
  }

  /** @param {Record<string, string | number>} values */
  send(values) {
    const replies = Object.entries(values).map(([name, value]) => this.api.LMSSetValue(`cmi.${name}`, String(value)))
    return [...replies, this.api.LMSCommit("")].every((reply) => String(reply) === "true")
  }

  /**
   * What a site may show in its reports. Some keep none of it, so a refusal is no failure. It leaves with the next report.
   * @param {Record<string, string | number>[]} interactions one for each question @param {number} place
   */
  note(interactions, place) {
    const seconds = Math.round((Date.now() - this.opened) / 1000)
    const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) => String(Math.floor(part)).padStart(2, "0"))
    const set = (/** @type {string} */ name, /** @type {unknown} */ value) => this.api.LMSSetValue(`cmi.${name}`, String(value))
    set("core.session_time", time.join(":"))
    set("core.lesson_location", place)
    for (const [i, interaction] of interactions.entries())
      for (const [name, value] of Object.entries(interaction)) set(`interactions.${i}.${name}`, value)
  }

  /** The site decides what passes. @param {string} suspended @param {number} score of 100 @param {boolean} finished */
  report(suspended, score, finished) {
    this.taken = navigator.onLine !== false
    if (!this.taken) return
    // Moodle sends only values that differ from those that it last sent, whether or not those arrived.
    if (score === this.lastScore && score > 0)
      this.send({ suspend_data: `${suspended} `, "core.score.raw": (score - NUDGE).toFixed(6) })
    this.lastScore = score
    const status = this.mode === "normal" && {
      "core.lesson_status": finished ? "completed" : "incomplete",
      "core.exit": "suspend",
    }
    this.taken = this.send({
      suspend_data: suspended,
      "core.score.min": 0,
      "core.score.max": 100,
      "core.score.raw": score,
      ...status,
    })
  }

  finish() {
    this.api.LMSFinish("")
  }
}
