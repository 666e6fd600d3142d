/** The grid's logic against the real Python host: set cases, and seeded random actions against a simple model. */

import assert from "node:assert/strict"
import { spawn } from "node:child_process"
import { existsSync, readFileSync } from "node:fs"
import { createInterface } from "node:readline"
import { after, test } from "node:test"
import { fileURLToPath } from "node:url"

import { BLANK, Editor } from "lsqlab/data/editor.js"
import { pastedRows } from "lsqlab/data/paste.js"
import { roleTitles } from "lsqlab/data/roles.js"

const HOST = `
import sys
from lsqlab.viz.protocol.host import Host
host = Host()
for line in sys.stdin:
    print(host.answer_text(line), flush=True)
`
const own = fileURLToPath(new URL("../../.venv/bin/python", import.meta.url))
const python = spawn(existsSync(own) ? own : "python", ["-X", "utf8", "-c", HOST], { stdio: ["pipe", "pipe", "inherit"] })
const replies = createInterface({ input: python.stdout })[Symbol.asyncIterator]()
after(() => python.stdin.end())

async function ask(request) {
  python.stdin.write(`${JSON.stringify(request)}\n`)
  return JSON.parse((await replies.next()).value)
}

/** A browser tab: the figure's data and the stored draft outlast a reload, and the editor does not. */
class Tab {
  data = null
  stored = "null"
  online = true

  static async with(text) {
    const tab = new Tab()
    await tab.reload()
    await tab.editor.load(text ? { name: "a.csv", upload: { op: "read", name: "a.csv", content: btoa(text) } } : BLANK)
    return tab
  }

  reload() {
    this.online = true
    this.editor = new Editor({
      ask: (request) => (this.online ? ask(request) : new Promise(() => {})),
      loaded: () => this.data,
      use: async (data) => (this.data = structuredClone(data)),
      replied: (error) => assert.equal(error, undefined),
      storage: { get: () => JSON.parse(this.stored), set: (value) => (this.stored = JSON.stringify(value)) },
    })
    return this.editor.open()
  }

  get draft() {
    return this.editor.draft
  }

  type(line, place, text) {
    return this.editor.edit((draft) => draft.change({ edits: [[line, place, text]] }))
  }

  pick(place, role) {
    return this.editor.edit((draft) => draft.pickRole(place, role))
  }

  answer(code) {
    return this.editor.edit((draft) => draft.answer(draft.sheet.doubt, code))
  }

  cell(line, place) {
    return this.draft.rows.find((row) => row.line === line)?.cells[place] ?? ""
  }

  roles() {
    return this.draft.names.map((_, place) => this.draft.roleAt(place))
  }

  /** The points in the figure, and the names on its axes. */
  async figure() {
    const { key, roles, upload, points } = this.data
    await ask(upload)
    const values = points ? { points } : {}
    const { text } = await ask({ op: "csv", lesson: "line", preset: "data", values, data: { key, roles } })
    const [names, ...rows] = text.trim().split("\n")
    return { names: names.split(",").slice(0, 2), points: rows.map((row) => row.split(",").slice(0, 2).map(Number)) }
  }
}

test("a role stays with its column through a renaming, even to another column's name", async () => {
  const tab = await Tab.with("a,b,c,d\n1,2,1,5\n2,4,1,3\n4,7,2,9\n")
  await tab.pick(1, "y")
  await tab.pick(2, "sigma_y")
  await tab.pick(3, "")
  for (const [place, name] of [
    [1, "height"],
    [2, "a"],
    [0, "height"],
    [1, ""],
  ]) {
    await tab.type(1, place, name)
    assert.deepEqual(tab.roles(), ["x", "y", "sigma_y", ""])
    assert.deepEqual((await tab.figure()).points, [
      [1, 2],
      [2, 4],
      [4, 7],
    ])
  }
})

test("the roles that the Down key passes leave no trace", async () => {
  const tab = await Tab.with("a,b,b_err\n1,2,1\n2,4,1\n4,7,2\n")
  for (const role of Object.keys(roleTitles()).slice(1, -1)) await tab.pick(2, role)
  assert.deepEqual(tab.roles(), ["x", "y", "sigma_y"])
  await tab.pick(1, "")
  assert.deepEqual([tab.roles(), tab.draft.sheet.doubt.text], [["x", "", "sigma_y"], "Choose a column for y."])
})

test("picking another role and then the old one again changes nothing", async () => {
  const tab = await Tab.with("a,b,b_err\n1,2,1\n2,4,1\n4,7,2\n")
  await tab.pick(2, "sigma_y")
  const before = structuredClone(tab.data.roles)
  for (const [place, own] of tab.roles().entries())
    for (const other of Object.keys(roleTitles())) {
      await tab.pick(place, other)
      await tab.pick(place, own)
      assert.deepEqual(tab.draft.sheet.roles, before, `${own} by way of ${other}`)
    }
})

test("an answer is about its own column, under any name", async () => {
  const tab = await Tab.with("temp,volts\n-999,1\n5,-999\n7,3\n8,4\n")
  await tab.answer("real")
  assert.equal(tab.draft.sheet.doubt.column, 1)
  await tab.answer("missing")
  await tab.type(1, 0, "volts")
  assert.deepEqual((await tab.figure()).points, [
    [-999, 1],
    [7, 3],
    [8, 4],
  ])
})

test("answering one question settles no other", async () => {
  const tab = await Tab.with("day,a,b\n01/02/2024,1,2.5\n02/02/2024,2,3.1\n03/02/2024,4,7.3\n,7,12.9\n")
  await tab.answer("dmy")
  assert.match(tab.draft.sheet.doubt.text, /Line 5 .* may sum up/)
})

test("a row in the middle of a long file can be reached and taken out", async () => {
  const tab = await Tab.with(`x,y\n${Array.from({ length: 2000 }, (_, i) => `${i},${i % 7}.5\n`).join("")}`)
  assert.equal(tab.cell(900, 0), "")
  await tab.editor.showLine(900)
  assert.equal(tab.cell(900, 0), "898")
  await tab.editor.edit((draft) => draft.change({ skip: [900] }))
  assert.equal(tab.draft.sheet.summary, "1,999 rows fitted.")
})

test("pasted text is cut into cells", () => {
  for (const text of ["1\t2\r\n3\t4\r\n", "1;2\n3;4", "1,2\n3,4", "1, 2\n3, 4", " 1  2\n3 4", '"1","2"\n3,4'])
    assert.deepEqual(
      pastedRows(text, false),
      [
        ["1", "2"],
        ["3", "4"],
      ],
      text,
    )
  assert.deepEqual(pastedRows("1,5\n2,5", true), [["1,5"], ["2,5"]])
  assert.deepEqual(pastedRows("1,5 2\n2,5 3", false), [
    ["1,5", "2"],
    ["2,5", "3"],
  ])
  assert.deepEqual(pastedRows("1 Jan 2024\n2 Jan 2024", false), [["1 Jan 2024"], ["2 Jan 2024"]])
  assert.deepEqual(pastedRows("2,5", false), [["2,5"]])
})

const SLIPS = ["6..2", "1..5", "3O", "oops", "Total", "# 4", '"', "1;2", "x"]
const STARTS = [
  { text: "", first: 2, units: [] },
  { text: "t,h\n1.5,2.25\n2.5,4.75\n4.5,7.25\n", first: 2, units: [] },
  { text: readFileSync(new URL("../data/files/short-units-row.csv", import.meta.url), "utf8"), first: 3, units: ["", "N", "mm"] },
]

for (let seed = 1; seed <= Number(process.env.SEEDS ?? 9); seed++)
  test(`random actions lose nothing, with seed ${seed}`, async () => {
    let state = seed * 7919
    const below = (count) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count)
    const number = () => `${below(50)}.${1 + below(9)}`
    const { text, first, units } = STARTS[seed % STARTS.length]
    const tab = await Tab.with(text)
    if (!text) for (const line of [2, 3]) for (const place of [0, 1]) await tab.type(line, place, number())

    // The model: each line's cells, the lines that are unticked, and the places of x and y.
    const cells = [[], ...tab.draft.rows.map((row) => row.cells)]
    while (!cells.at(-1).length) cells.pop()
    const out = new Set()
    let [x, y] = ["x", "y"].map((role) => tab.roles().indexOf(role))
    let { width } = tab.draft
    const put = (line, place, typed) => {
      while (cells.length <= line) cells.push([])
      width = Math.max(width, place + 1)
      return (cells[line][place] = typed)
    }
    const anywhere = () => [first + below(cells.length + 1 - first), below(width)]
    const type = (typed, [line, place] = anywhere()) => tab.type(line, place, put(line, place, typed))
    const fitted = () =>
      cells.flatMap((row, line) =>
        line >= first && !out.has(line) && [x, y].every((j) => /^\d+(\.\d+)?$/.test(row[j])) ? line : [],
      )
    const points = () => fitted().map((line) => [x, y].map((j) => Number(cells[line][j])))
    const actions = {
      type: () => type(number()),
      slip: () => type(SLIPS[below(SLIPS.length)]),
      erase: () => type(""),
      rename: () => type(["a", "b", "t", "y_err", "id", "7", ""][below(7)], [1, below(width)]),
      add: () => tab.editor.edit((draft) => (width++, draft.addColumn())),
      paste() {
        const [line, place] = anywhere()
        const rows = [0, 1, 2].map((i) => [0, 1].map((j) => put(line + i, place + j, number())))
        const separator = "\t,; "[below(4)]
        const pasted = rows.map((row) => row.join(separator)).join("\n")
        return tab.editor.edit((draft) => draft.change({ edits: draft.spread(line, place, pasted) }))
      },
      tick() {
        const [line] = anywhere()
        const wanted = out.delete(line)
        if (!wanted && !cells[line]?.join("")) return
        if (!wanted) out.add(line)
        return tab.editor.edit((draft) => draft.change({ [wanted ? "keep" : "skip"]: [line] }))
      },
      swap() {
        ;[x, y] = [y, x]
        return tab.pick(x, "x")
      },
      async drag() {
        await tab.editor.queue
        if (!tab.draft.sheet.roles) return
        const i = below(fitted().length)
        put(fitted()[i], y, number())
        tab.data.points = points()
        await tab.editor.open()
      },
      close: () => tab.editor.open(),
      async offline() {
        await tab.editor.queue
        tab.online = false
        type(number())
        await new Promise(setImmediate)
        await tab.reload()
      },
    }

    const done = []
    for (let step = 0; step < 40; step++) {
      done.push(Object.keys(actions)[below(Object.keys(actions).length)])
      const work = actions[done.at(-1)]()
      if (["type", "slip", "rename"].includes(done.at(-1)) && step < 39 && below(2)) continue // a quick hand does not wait
      await work
      await tab.editor.queue
      const story = `${done}\n${JSON.stringify(cells)}\n${tab.draft.sheet.doubt?.text}`
      for (const [line, row] of cells.entries())
        for (let j = 0; j < width; j++) assert.equal(tab.cell(line, j), row[j] ?? "", `line ${line}, ${j}: ${story}`)
      assert.deepEqual([tab.roles().indexOf("x"), tab.roles().indexOf("y")], [x, y], story)
      assert.equal(Boolean(tab.draft.sheet.roles), fitted().length > 1, story)
      if (!tab.draft.sheet.roles) continue
      const figure = await tab.figure()
      assert.deepEqual(figure.points, points(), story)
      for (const [i, j] of [x, y].entries()) if (units[j]) assert.ok(figure.names[i].endsWith(`(${units[j]})`), story)
    }
  })
