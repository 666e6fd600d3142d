/** The state as the address's fragment, #lesson=line&preset=three-points&lam=1, and back. Nothing here waits, or touches the page. */

import { displayIn, displayOf } from "lsqlab/page/display_state.js"
import { same } from "lsqlab/page/dom.js"
import { DATA_PRESET, LISTS, UNTOUCHED } from "lsqlab/page/figure_state.js"
import { endsRoute, outsideSteps } from "lsqlab/page/location_state.js"
import { t } from "lsqlab/page/say.js"

/** @typedef {import("lsqlab/page/course.js").Course} Course */
/** @typedef {import("lsqlab/page/state.js").State} State */

// No control's name can hold a dot, so these keys are free in every lesson.
const TILT = "camera.tilt"
const PIN = "pin."
const NUMBER_KEYS = { steps: "step", slides: "slide", article: "at", review: "at" }

const flag = (value) => (value === true ? 1 : value || null)

/** A value as an address spells it. */
export function spelt(value) {
  const rows = Array.isArray(value) && value.some(Array.isArray)
  return (rows ? value.map(String).join(";") : String(value)).replaceAll("e+", "e")
}

/** @param {...Record<string, any>} groups of keys; those that are null or undefined are left out */
function fragment(...groups) {
  const escaped = (value) =>
    encodeURIComponent(spelt(value).toWellFormed?.() ?? spelt(value))
      .replaceAll("%2C", ",")
      .replaceAll("%3B", ";")
  const pairs = groups.flatMap(Object.entries).filter(([, value]) => value != null)
  return "#" + pairs.map(([key, value]) => `${key}=${escaped(value)}`).join("&")
}

/**
 * What an address says of a figure. Values stay text, for the host to read. Unknown keys are ignored.
 * @param {URLSearchParams} keys @param {Protocol.Lesson} lesson
 * @returns {Partial<State> & {values: Record<string, string>}}
 */
function figureIn(keys, lesson) {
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
 * @param {URLSearchParams} keys @param {Protocol.Lesson} lesson @returns {string | undefined}
 */
function impliedPreset(keys, { controls, presets }) {
  const conditions = Object.keys(controls).flatMap((name) => (keys.has(name) && controls[name].when?.split(" ")) || [])
  return conditions.find((word) => word !== DATA_PRESET && Object.hasOwn(presets, word))
}

/** The values that a link may hold: any point, in any control, would give the user's data away. */
const shareable = (preset, values, { controls }) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => preset !== DATA_PRESET || controls[name].kind !== "points"))

/** The keys for the tilt and the pin. @param {State} state @param {Protocol.Lesson} lesson */
function tiltAndPinKeys({ tilt, pinned }, lesson) {
  const pin = pinned ? { preset: pinned.preset, ...shareable(pinned.preset, pinned.values, lesson) } : {}
  return { [TILT]: tilt, ...Object.fromEntries(Object.entries(pin).map(([key, value]) => [PIN + key, value])) }
}

/** @param {URLSearchParams} keys @param {Protocol.Lesson} lesson @returns {Partial<State>} */
function tiltAndPinIn(keys, lesson) {
  const tilt = parseFloat(keys.get(TILT) ?? "")
  const pin = [...keys].filter(([key]) => key.startsWith(PIN)).map(([key, text]) => [key.slice(PIN.length), text])
  const { preset, values } = figureIn(new URLSearchParams(pin), lesson)
  return { tilt: tilt >= 0 && tilt <= 90 ? tilt : null, pinned: preset ? { preset, values } : null }
}

/**
 * The route that an address means. One that names none keeps the visitor's, and `route=` alone means all the lessons.
 * @param {URLSearchParams} keys @param {Course} course @param {State} from @param {string} lesson
 * @returns {{route: string | null, unknown?: string}}
 */
function routeIn(keys, course, from, lesson) {
  const route = keys.get("route")
  if (course.route({ route })) return { route }
  // A lesson of one's own may have a control of this name.
  if (route === null || "route" in course.library.lesson(lesson).controls) return { route: from.route }
  return route ? { route: from.route, unknown: route } : { route: null }
}

/** A link's fragment that also keeps the route in a new tab. @param {string} hash @param {Pick<State, "route">} state */
export const onRoute = (hash, { route }) => (route ? `${hash}&route=${route}` : hash)

/**
 * The state that a fragment leads to, and a sentence if it names no lesson or route of this course.
 * @param {string} hash @param {Course} course @param {State} from it gives the data, and a lecture's place
 * @returns {{state: State, notice: string}}
 */
export function parse(hash, course, from) {
  const keys = new URLSearchParams(hash.replace(/^#/, ""))
  const { lecture, home, first, catalog } = course.settings
  const base = { ...from, ...displayIn(keys), read: keys.get("read") === "1" }
  const asked = keys.get("lesson")
  const unknown = asked && !catalog.some((lesson) => lesson.name === asked)
  let notice = unknown ? t`There is no lesson called “${asked.slice(0, 40)}” here.` : ""
  const name = unknown ? first : asked
  // A lesson may have a control called `slide`. A lecture's place is then the last of two, or stands with no lesson.
  const slides = keys.getAll("slide")
  const isControl = slides.length === 1 && name && "slide" in course.library.lesson(name).controls
  const slide = slides.length && !isControl ? Number(slides.pop()) : Number(name === null && home === "lecture")
  if (!slides.length) keys.delete("slide")
  const lectured = lecture?.steps[slide - 1]
  const onSlide = lectured && (!name || name === (lectured.state?.lesson ?? name))
  const lesson = name || (onSlide && lectured.state?.lesson) || first
  const chosen = routeIn(keys, course, from, lesson)
  base.route = chosen.route
  if (chosen.unknown) notice = t`There is no route called “${chosen.unknown.slice(0, 40)}” here.`
  const ending = keys.get("read")
  if (endsRoute(ending) && base.route && !chosen.unknown)
    return { state: course.ending(base, ending, Number(keys.get("at") ?? 1)), notice }
  const unsaid = [...keys.keys()].every((key) => key === "theme" || key === "lesson" || (key === "route" && !name))
  /** @type {ReturnType<typeof figureIn>} */
  const figure = unsaid ? { values: {} } : figureIn(keys, course.library.lesson(lesson))
  const meant = base.embed || base.present || base.read || keys.has("step") || !same(figure, { values: {} })
  if (catalog.length > 1 && (name === "" || (name === null && home === "contents" && !meant)))
    return { state: course.contents(base), notice }

  // Values with no preset were written for the lesson's own example, and not for a file that this visitor has loaded.
  if (from.data?.upload && Object.keys(figure.values).length && !keys.has("preset") && !onSlide) base.data = null
  let place
  if (onSlide) place = course.at(base, slide, "slides", lesson)
  else if (base.read) place = course.at(base, Number(keys.get("at") ?? 1), "article", lesson)
  else place = { ...course.at(base, Number(keys.get("step")), "steps", lesson), ...(lecture && outsideSteps(course.settings)) }
  // An address that names a preset says all that differs from it.
  const start = keys.has("preset") ? { ...place, ...UNTOUCHED, guess: place.guess, revealed: place.revealed } : place
  const revealed = start.revealed || keys.get("reveal") === "1"
  const described = course.library.lesson(lesson)
  const preset = figure.preset ?? (start.number ? undefined : impliedPreset(keys, described)) ?? start.preset
  const values = { ...(preset === start.preset && start.values), ...figure.values }
  const data = place.data ?? from.data
  return {
    state: course.answered({ ...start, ...figure, preset, values, ...tiltAndPinIn(keys, described), revealed, data }),
    notice,
  }
}

/** The fragment that leads to a state. @param {State} state @param {Course} course */
export function print(state, course) {
  const { list, number, lesson, theme } = state
  const route = state.route ?? (course.settings.route && "")
  if (list === "contents") return fragment({ lesson: course.settings.home === "contents" ? null : "", theme, route })
  const step = course.current(state)
  const mode = {
    read: endsRoute(list) ? list : flag(state.read),
    [NUMBER_KEYS[list]]: list in NUMBER_KEYS && number > Number(list === "article" || list === "review") ? number : null,
    reveal: flag(state.revealed && state.hide?.length && !step?.answer),
    ...Object.fromEntries(Object.entries(displayOf(state)).map(([key, value]) => [key, flag(value)])),
    route: "route" in course.library.lesson(lesson).controls ? null : route,
  }
  const set = step?.state
  if ((step && !set) || endsRoute(list)) return fragment(mode)
  const named = { lesson: step && list === "slides" ? null : lesson }
  const described = course.library.lesson(lesson)
  const { controls } = described
  const extras = tiltAndPinKeys(state, described)
  const { preset, values, ...look } = course.figureKeys(state)
  const cameras = (own) => Object.keys(controls).map((name) => controls[name].camera && own[name])
  const asSet = set && !course.leftBehind(state) && same(cameras(state.values), cameras(set.values))
  if (asSet && Object.keys(look).every((key) => same(state[key], set[key] ?? null))) return fragment(named, extras, mode)
  return fragment(named, { preset }, shareable(preset, values, described), look, extras, mode)
}
