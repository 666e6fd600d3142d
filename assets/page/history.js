/** Keeps the browser's address and history in step with the state. */

import { pageOf } from "lsqlab/page/location_state.js"

const REST_MS = 350

export class AddressBar {
  /**
   * @param {(state: import("lsqlab/page/state.js").State) => string} fragmentOf
   * @param {() => Promise<void>} follow called when a link, Back or the user changes the address
   */
  constructor(fragmentOf, follow) {
    this.fragmentOf = fragmentOf
    this.timer = undefined
    this.due = undefined
    this.written = 0
    /** The fragment that was last written or followed. */
    this.known = location.hash
    /** How many changes of address the page has yet to arrive at. */
    this.following = 0
    addEventListener("hashchange", async () => {
      this.known = location.hash
      this.due = undefined
      this.following += 1
      await follow().finally(() => (this.following -= 1))
      this.flush()
    })
    addEventListener("beforeunload", () => this.flush())
  }

  /** Whether the address leads to a page that is not on show yet. It changes a moment before `hashchange` says so. */
  get ahead() {
    return this.following > 0 || location.hash !== this.known
  }

  /** Another page gets an entry in the history. Browsers limit how often the address may change, so the rest can wait. */
  show(state, before, how) {
    this.due = undefined
    clearTimeout(this.timer)
    if (!(how.linked || how.passing || how.amends || state.embed) && pageOf(state) !== pageOf(before)) {
      this.write(before)
      return this.write(state, "pushState")
    }
    const wait = how.gesture || how.linked || how.passing ? REST_MS : this.written + REST_MS - performance.now()
    this.due = state
    if (wait > 0) this.timer = setTimeout(() => this.flush(), wait)
    else this.flush()
  }

  /** Write what is waiting. While the address is ahead of the page, it goes on waiting. */
  flush() {
    if (!this.due || this.ahead) return
    this.write(this.due)
    this.due = undefined
  }

  write(state, method = "replaceState") {
    const hash = this.fragmentOf(state).replace(/^#$/, "")
    if (this.ahead || hash === location.hash) return
    this.written = performance.now()
    try {
      history[method](null, "", location.href.split("#")[0] + hash)
      this.known = location.hash
    } catch {
      // A frame made from a data: address has none to write to.
    }
  }
}
