/** The state as the address's fragment, #lesson=line&preset=three-points&lam=1, and the browser's history. */

import { DATA_PRESET, LISTS, pageOf } from "lsqlab/page/state.js"

const REST_MS = 350
// No control's name can hold a dot, so these keys are free in every lesson.
const TILT = "camera.tilt"
const PIN = "pin."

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
 * @returns {Partial<import("lsqlab/page/state.js").State> & {values: Record<string, string>}}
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

/**
 * The example that an address must mean, if it sets a control that only one example has.
 * @param {URLSearchParams} keys @param {any} lesson its description @returns {string | undefined}
 */
export function impliedPreset(keys, { controls, presets }) {
  const conditions = Object.keys(controls).flatMap((name) => (keys.has(name) && controls[name].when?.split(" ")) || [])
  return conditions.find((word) => word !== DATA_PRESET && Object.hasOwn(presets, word))
}

/** The values that a link may hold: any point, in any control, would give the user's data away. */
export const shareable = (preset, values, { controls }) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => preset !== DATA_PRESET || controls[name].kind !== "points"))

/** The keys for the tilt and the pin. @param {import("lsqlab/page/state.js").State} state @param {any} lesson */
export function tiltAndPinKeys({ tilt, pinned }, lesson) {
  const pin = pinned ? { preset: pinned.preset, ...shareable(pinned.preset, pinned.values, lesson) } : {}
  return { [TILT]: tilt, ...Object.fromEntries(Object.entries(pin).map(([key, value]) => [PIN + key, value])) }
}

/** @param {URLSearchParams} keys @param {any} lesson @returns {Partial<import("lsqlab/page/state.js").State>} */
export function tiltAndPinIn(keys, lesson) {
  const tilt = parseFloat(keys.get(TILT) ?? "")
  const pin = [...keys].filter(([key]) => key.startsWith(PIN)).map(([key, text]) => [key.slice(PIN.length), text])
  const { preset, values } = figureIn(new URLSearchParams(pin), lesson)
  return { tilt: tilt >= 0 && tilt <= 90 ? tilt : null, pinned: preset ? { preset, values } : null }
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
