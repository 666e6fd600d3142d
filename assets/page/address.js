/** The address fragment is the state: #lesson=line&preset=three-points&lam=1 */

import { same } from "lsqlab/page/dom.js"

/**
 * @typedef {object} State
 * @property {string} lesson
 * @property {string} [preset]
 * @property {Record<string, any>} [values] controls that differ from the preset
 * @property {string} [view]
 * @property {string[]} [layers]
 */

/** A number, or the text as it came, which the host then refuses by name. */
export function parseNumber(text) {
  const number = Number(text.replace("−", "-").replace(/e (?=\d)/i, "e+"))
  return text.trim() !== "" && Number.isFinite(number) ? number : text
}

function parseValue(control, text) {
  if (control.kind === "choice") return text
  if (control.kind === "switch") return { true: true, 1: true, false: false, 0: false }[text.toLowerCase()] ?? text
  if (control.kind !== "points") return parseNumber(text)
  return text ? text.split(";").map((point) => (point ? point.split(",").map(parseNumber) : [])) : []
}

/**
 * The state that an address asks for, on top of `base`. Keys that mean nothing here are ignored.
 * @param {URLSearchParams} keys @param {any} lesson its description @param {State} base @returns {State}
 */
export function readState(keys, lesson, base) {
  const state = keys.has("preset") ? { lesson: lesson.name, preset: keys.get("preset") } : { ...base }
  state.values = { ...state.values }
  for (const [name, control] of Object.entries(lesson.controls))
    if (keys.has(name)) state.values[name] = parseValue(control, keys.get(name))
  if (keys.has("view")) state.view = keys.get("view")
  if (keys.has("layers")) state.layers = keys.get("layers").split(",").filter(Boolean)
  return state
}

/** @param {State} state @param {Record<string, any>} more further keys; false ones are left out */
export function fragment({ lesson, preset, values, view, layers }, more) {
  const text = (value) => (Array.isArray(value) ? value.map(String).join(";") : String(value))
  const keys = Object.entries({ lesson, preset, ...values, view, layers: layers?.join(",") })
  const pairs = [...keys.filter(([, value]) => value != null), ...Object.entries(more).filter(([, value]) => value)]
  return "#" + pairs.map(([key, value]) => `${key}=${text(value).replace("e+", "e")}`).join("&")
}

/** The values that differ from `usual`, and those named in `always`. */
export const differences = (values, usual, always = []) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => always.includes(name) || !same(value, usual[name])))

const REST_MS = 350

export class Address {
  /** @param {(keys: URLSearchParams) => void} follow called when a link or the user changes the address */
  constructor(follow) {
    addEventListener("hashchange", () => {
      clearTimeout(this.timer)
      follow(this.keys)
    })
  }

  get keys() {
    return new URLSearchParams(location.hash.slice(1))
  }

  /** Browsers limit how often the address may change, so wait until the hand rests. */
  writeSoon(makeFragment) {
    clearTimeout(this.timer)
    const before = location.hash
    this.timer = setTimeout(() => location.hash === before && this.write(makeFragment()), REST_MS)
  }

  write(hash, method = "replaceState") {
    clearTimeout(this.timer)
    try {
      history[method](null, "", location.href.split("#")[0] + hash)
    } catch {} // a frame made from a data: address has none to write to
  }
}
