/** Keeps the browser's address and history in step with the state. */

import { pageOf } from "lsqlab/page/location_state.js"

const REST_MS = 350

export class AddressBar {
  /**
   * @param {(state: import("lsqlab/page/state.js").State) => string} fragmentOf
   * @param {() => void} follow called when a link, Back or the user changes the address
   */
  constructor(fragmentOf, follow) {
    this.fragmentOf = fragmentOf
    this.timer = undefined
    this.due = undefined
    this.written = 0
    addEventListener("hashchange", () => {
      clearTimeout(this.timer)
      follow()
    })
    addEventListener("beforeunload", () => this.flush())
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
    this.due = { state, over: location.hash }
    if (wait > 0) this.timer = setTimeout(() => this.flush(), wait)
    else this.flush()
  }

  /** Write what is waiting, unless a link has changed the address meanwhile. */
  flush() {
    if (this.due?.over === location.hash) this.write(this.due.state)
    this.due = undefined
  }

  write(state, method = "replaceState") {
    const hash = this.fragmentOf(state).replace(/^#$/, "")
    if (hash === location.hash) return
    this.written = performance.now()
    try {
      history[method](null, "", location.href.split("#")[0] + hash)
    } catch {
      // A frame made from a data: address has none to write to.
    }
  }
}
