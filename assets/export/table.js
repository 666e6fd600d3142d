/** A host that answers from what an export carries: descriptions, and the tables that viz/tables/tabulate.py wrote. */

import { spelt } from "lsqlab/page/address.js"
import { format } from "lsqlab/page/controls.js"
import { nearest, same } from "lsqlab/page/dom.js"
import { readNumber } from "lsqlab/page/read_number.js"
import { t } from "lsqlab/page/say.js"
import { frameOf, mapValues, tableOf } from "lsqlab/tables/table.js"

const alike = (a, b) => spelt(a) === spelt(b)

/** A value as a table can look it up, or undefined if it lies outside what the control's description allows. */
function lookedUp(value, { kind, bounds, options, spellings }) {
  if (spellings) return Object.hasOwn(spellings, String(value).toLowerCase()) ? spellings[String(value).toLowerCase()] : undefined
  if (options) return options.some(([word]) => word === value) ? value : undefined
  if (!bounds)
    return kind === "points" && typeof value === "string"
      ? value.split(";").map((point) => (point ? point.split(",").map(readNumber) : []))
      : value
  const number = typeof value === "string" ? readNumber(value) : value
  return number >= bounds[0] && number <= bounds[1] ? number : undefined
}

/** The index of the stop, or of the place, that is closest. */
function closest(stops, value) {
  if (typeof value === "number") return nearest(stops, value)
  if (!Array.isArray(value)) return Math.max(stops.indexOf(value), 0)
  const flat = stops.map((place) => place.flat())
  const spans = flat[0].map(
    (_, k) => Math.max(...flat.map((place) => place[k])) - Math.min(...flat.map((place) => place[k])) || 1,
  )
  const distances = flat.map((place) => Math.hypot(...place.map((part, k) => (part - value.flat()[k]) / spans[k])))
  return Math.max(distances.indexOf(Math.min(...distances)), 0)
}

export class TableHost {
  complete = false
  /** @type {import("lsqlab/page/app.js").App} */
  app

  /** @param {(name: string) => Promise<{header: any, body: Uint8Array}>} part */
  constructor(part) {
    this.part = part
    this.opened = new Map()
  }

  async open(name) {
    if (!this.opened.has(name)) this.opened.set(name, tableOf(await this.part(name)))
    return this.opened.get(name)
  }

  /** The table of a preset's own values, if the export has one. @param {any} request */
  async ofPreset({ lesson, preset }) {
    const { tables } = await this.open(`describe/${lesson}`)
    const index = tables.findIndex((table) => table.preset === preset && !table.fixed.length)
    return index < 0 ? null : this.open(`table/${lesson}/${index}`)
  }

  /** `exact`, in a reply, says that it is the very thing that was asked for. */
  async ask(request) {
    const { op, lesson } = request
    const name = {
      describe: `describe/${lesson}`,
      article: `article/${lesson}`,
      glossary: op,
      contents: `${op}/index`,
      thumbnails: `${op}/index`,
      routes: `${op}/index`,
    }[op]
    try {
      if (name) return { ...(await this.open(name)), exact: true }
      if (op === "frame") return await this.lookUp(await this.open(`describe/${lesson}`), request)
      return { error: t`This page cannot do that.` }
    } catch (error) {
      console.warn(error)
      return { error: t`That part of this site is missing. Its files must stay together in one folder.`, exact: true }
    }
  }

  /** The frame that is nearest to the request. */
  async lookUp(lesson, { preset, values: asked, data, scene, marks }) {
    const { controls } = lesson
    const roles = (given) =>
      given &&
      Object.entries(given)
        .filter(([, column]) => column != null)
        .sort()
    const ofPreset = lesson.tables.filter((table) => table.preset === preset)
    const own = ofPreset.filter((table) => !table.roles || same(roles(table.roles), roles(data?.roles)))
    if (!own.length && preset === "data") return { error: t`This state needs a data file, and none is loaded.`, exact: !data }
    if (!own.length) return { error: t`There is no example called “${String(preset).slice(0, 40)}” in this page.`, exact: true }
    const values = mapValues(asked, (value, name) => lookedUp(value, controls[name]))
    const bad = Object.keys(values).find((name) => values[name] === undefined)
    if (bad) return { error: `${controls[bad].rule}, not “${String(asked[bad]).slice(0, 40)}”.`, control: bad, exact: true }

    const cameras = Object.keys(values).filter((name) => controls[name].camera)
    const misfit = (table) => {
      const names = new Set([...Object.keys(values), ...table.fixed])
      const wrong = [...names].filter(
        (name) => !table.free.includes(name) && !cameras.includes(name) && !alike(values[name], table.values[name]),
      )
      return wrong.reduce((sum, name) => sum + (table.axes.includes(name) ? 0.1 : controls[name].kind === "points" ? 2 : 1), 0)
    }
    const entry = own.reduce((best, table) => (misfit(table) < misfit(best) ? table : best))
    const part = `table/${lesson.name}/${lesson.tables.indexOf(entry)}`
    const table = await this.open(part)
    const wanted = { ...entry.values, ...values }
    const shown = { ...entry.values, ...Object.fromEntries(cameras.map((name) => [name, values[name]])) }
    let [frame, gridded] = [0, 1]
    for (const [name, stops] of table.axes) {
      const stop = closest(stops, wanted[name])
      shown[name] = stops[stop]
      frame = frame * stops.length + stop
      gridded *= stops.length
    }
    const extra = table.extras.findIndex((point) => Object.entries(point).every(([name, value]) => value === wanted[name]))
    if (extra >= 0) frame = gridded + extra
    const found = frameOf(table, frame, marks)
    const { adopted } = found
    Object.assign(shown, table.extras[extra], adopted)
    const changed = Object.keys(values).filter((name) => !(name in adopted) && !alike(values[name], shown[name]))
    const dragged = entry.fixed.length ? [] : own.flatMap((each) => each.free.filter((name) => controls[name].kind === "points"))
    return {
      lesson: lesson.name,
      preset,
      values: shown,
      free: [...entry.free, ...dragged],
      source: table.source,
      ...(part !== scene && { scene: sceneOf(table, part) }),
      exact: !changed.length && !data?.points,
      notice: this.app.hand
        ? undefined
        : changed.map((name) => excuse(controls[name].label, values[name], shown[name], entry.axes.includes(name))).join(" "),
      frame: found,
    }
  }
}

/** The table's scene, in which a slider has just the stops that the table holds. @param {any} table @param {string} key */
function sceneOf({ scene, axes }, key) {
  return { ...scene, key, stops: { ...scene.stops, ...Object.fromEntries(axes.filter(([name]) => name in scene.stops)) } }
}

/** Why what is shown is not what was asked for. */
function excuse(label, asked, shown, varies) {
  if (!varies) return t`This page cannot change ${label}, so the example's own is shown.`
  if (typeof asked !== "number") return t`This page shows the nearest place that it has for ${label}.`
  return t`This page has only some values of ${label}, so ${format(asked)} became ${format(shown)}.`
}
