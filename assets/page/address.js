/** The state as the address's fragment, #lesson=line&preset=three-points&lam=1, and the browser's history. */

import { LISTS } from "lsqlab/page/state.js"

const REST_MS = 350

/** A value as an address spells it. */
export function spelt(value) {
  const rows = Array.isArray(value) && value.some(Array.isArray)
  return (rows ? value.map(String).join(";") : String(value)).replaceAll("e+", "e")
}

/** @param {...Record<string, any>} groups of keys; those that are null or undefined are left out */
export function fragment(...groups) {
  const escaped = (value) =>
    encodeURIComponent(spelt(value).toWellFormed?.() ?? spelt(value))
      .replaceAll("%2C", ",")
      .replaceAll("%3B", ";")
  const pairs = groups.flatMap(Object.entries).filter(([, value]) => value != null)
  return "#" + pairs.map(([key, value]) => `${key}=${escaped(value)}`).join("&")
}

/**
 * What an address says of a figure. Values stay text, for the host to read. Unknown keys are ignored.
 * @param {URLSearchParams} keys @param {any} lesson its description
 */
export function figureIn(keys, lesson) {
  const given = (names, read) =>
    Object.fromEntries(names.filter((name) => keys.has(name)).map((name) => [name, read(keys.get(name))]))
  return {
    ...given(["preset", "view"], String),
    ...given(LISTS, (text) => text.split(",").filter(Boolean)),
    values: given(Object.keys(lesson.controls), String),
  }
}

export class Address {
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

  get keys() {
    return new URLSearchParams(location.hash.slice(1))
  }

  /** Another page gets an entry in the history. Browsers limit how often the address may change, so the rest can wait. */
  show(state, before, how) {
    const page = ({ list, lesson, read }) => `${list === "contents" || lesson} ${read}`
    this.due = undefined
    clearTimeout(this.timer)
    if (!(how.linked || how.passing || how.amends || state.embed) && page(state) !== page(before)) {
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
