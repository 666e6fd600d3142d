/** A host that looks frames up in the tables that viz/export/tables.py wrote. */

import { nearest, same } from "lsqlab/page/dom.js"

/** Doubles from their byte planes. @param {Uint8Array} planes */
function interleave(planes) {
  const bytes = new Uint8Array(planes.length)
  const count = planes.length / 8
  for (let plane = 0; plane < 8; plane++) for (let i = 0; i < count; i++) bytes[8 * i + plane] = planes[plane * count + i]
  return new Float64Array(bytes.buffer)
}

/** One frame's values of a column. Reverses `shrink` in viz/export/columns.py. */
function expand(column, numbers, frame) {
  const { width, rank } = column
  const row = numbers[column.row + frame]
  if (column.last?.row === row) return column.last.values
  const values = numbers.slice(column.middle, column.middle + width)
  const add = (start, weight) => {
    for (let i = 0; i < width; i++) values[i] += weight * numbers[start + i]
  }
  add(column.gaps + numbers[column.gap + row] * width, 1)
  if (rank) for (let k = 0; k < rank; k++) add(column.shapes + k * width, numbers[column.mix + row * rank + k])
  else add(column.offsets + row * width, 1)
  column.last = { row, values }
  return values
}

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]))

function complaint(name, value, { kind, bounds, options }) {
  const words = options?.map(([word]) => word)
  const wanted = {
    slider: () => !(typeof value === "number" && value >= bounds[0] && value <= bounds[1]) && `a number from ${bounds.join(" to ")}`,
    choice: () => !words.includes(value) && `one of ${words.join(", ")}`,
    switch: () => typeof value !== "boolean" && "true or false",
  }[kind]?.()
  return wanted && `${name} must be ${wanted}, not ${String(value).slice(0, 40)}.`
}

export class TableHost {
  complete = false

  /** @param {(name: string) => Promise<{header: any, body: Uint8Array}>} part */
  constructor(part) {
    const opened = new Map()
    const open = (name) => part(name).then(({ header, body }) => ({ ...header, numbers: interleave(body) }))
    this.open = (name) => opened.get(name) ?? opened.set(name, open(name)).get(name)
  }

  async ask(request) {
    if (request.op !== "describe" && request.op !== "frame") return { error: "This page cannot do that." }
    const lesson = await this.open(request.lesson)
    return request.op === "describe" ? lesson : this.lookUp(lesson, request)
  }

  /** The nearest frame. `exact` says whether it is the very one that was asked for. */
  async lookUp(lesson, { preset, values, scene, marks }) {
    const own = lesson.tables.map((table, index) => ({ ...table, index })).filter((table) => table.preset === preset)
    if (!own.length && preset === "data") return { error: "This state needs a data file, and none is loaded." }
    if (!own.length) return { error: `There is no example called “${String(preset).slice(0, 40)}” in this page.` }
    for (const [name, value] of Object.entries(values)) {
      const error = complaint(name, value, lesson.controls[name])
      if (error) return { error }
    }
    const fitting = own.filter(({ fixed }) => Object.entries(fixed).every(([name, value]) => same(values[name], value)))
    const { index } = fitting.reduce((a, b) => (Object.keys(b.fixed).length > Object.keys(a.fixed).length ? b : a))
    const table = await this.open(`${lesson.name}/${index}`)

    const shown = { ...table.values }
    const [across, down] = table.axes.map(([name, stops]) => {
      const value = values[name] ?? shown[name]
      const stop = typeof value === "number" ? nearest(stops, value) : stops.indexOf(value)
      shown[name] = stops[stop]
      return stop
    })
    const frame = down * table.axes[0][1].length + across
    const pick = (list) => list[list.length > 1 ? frame : 0]
    const changed = Object.keys(values).filter((name) => !same(values[name], shown[name]))
    const frozen = changed.filter((name) => !table.axes.some(([axis]) => axis === name))
    const columns = (name) => [name, mapValues(table.marks[name] ?? {}, (column) => expand(column, table.numbers, frame))]
    return {
      lesson: lesson.name,
      preset,
      values: shown,
      source: table.source,
      scene: table.scene.key === scene ? undefined : table.scene,
      exact: !changed.length,
      notice: frozen.length ? `This page cannot change ${frozen.join(" or ")}, so the example's own is shown.` : undefined,
      frame: {
        marks: Object.fromEntries(marks.map(columns)),
        readouts: mapValues(table.readouts, pick),
        landmarks: pick(table.landmarks),
        status: pick(table.status),
      },
    }
  }
}
