import assert from "node:assert/strict"
import { test } from "node:test"

import { parse, spelt } from "lsqlab/page/address.js"
import { pinning } from "lsqlab/page/figure_state.js"

import { given, Page } from "./page.mjs"
import { seeded } from "./seeded.mjs"

const FILE = { key: "k", roles: { x: ["a"], y: "b" }, upload: { op: "read", name: "mine.csv" } }

test("any state comes back from its address", async () => {
  for (let seed = 0; seed < 400; seed++) {
    const { random, pick } = seeded(seed)
    const some = (list) => list.filter(() => random() < 0.4)
    const lesson = pick(Object.values(given.describe))
    const preset = pick(Object.keys(lesson.presets).filter((name) => name !== "data"))
    const { views, view: usualView, layers: usualLayers } = lesson.presets[preset]
    const value = () =>
      pick([
        1e21 * random(),
        -random(),
        "a&b=c #%+é",
        [
          [random(), 2],
          [3, 4],
        ],
      ])
    const values = () => Object.fromEntries(some(Object.keys(lesson.controls)).map((name) => [name, value()]))
    const list = (names) => pick([null, some(Object.keys(names))])
    const page = await new Page().open(`lesson=${lesson.name}&step=${pick([0, 1, lesson.steps.length])}`)
    page.store.change({
      preset,
      values: values(),
      view: pick(views),
      layers: some(Object.keys(lesson.layers)).sort(),
      plots: list(lesson.plots),
      controls: list(lesson.controls),
      hide: pick([null, ["ridge"]]),
      tilt: pick([null, 0, 90 * random()]),
      pinned: pick([null, { preset, values: values() }]),
      theme: pick([null, "dark", "light"]),
      embed: random() < 0.5,
      present: random() < 0.5,
    })
    const texts = (own) => Object.fromEntries(Object.entries(own).map(([name, each]) => [name, spelt(each)]))
    const meaning = (state) => ({
      ...state,
      values: texts({ ...given.usual[lesson.name][preset], ...state.values }),
      view: state.view ?? usualView,
      layers: (state.layers ?? usualLayers).toSorted(),
      pinned: state.pinned && { ...state.pinned, values: texts(state.pinned.values) },
    })
    assert.deepEqual(meaning((await new Page().open(page.address)).state), meaning(page.state), page.address)
  }
})

test("an untouched step's address names only its place", async () => {
  const places = Object.values(given.describe).flatMap(({ name, steps }) => [
    ...steps.map((_, i) => `#lesson=${name}&step=${i + 1}`),
    ...given.article[name].steps.slice(1).map((_, i) => `#lesson=${name}&read=1&at=${i + 2}`),
  ])
  for (const place of places) assert.equal((await new Page().open(place)).address, place)
  for (const place of given.lectured.lecture.steps.map((_, i) => `#slide=${i + 1}`))
    assert.equal((await new Page(given.lectured).open(place)).address, place)
})

test("no lesson means the contents, and an unknown one gets a sentence", async () => {
  const page = await new Page().open("#theme=dark")
  assert.deepEqual([page.state.list, page.address], ["contents", "#theme=dark"])
  const { state, notice } = await page.library.loading(() => parse("#lesson=nothing", page.course, page.state))
  assert.deepEqual([state.lesson, notice], ["overview", "There is no lesson called “nothing” here."])
})

test("a link loads only its own lesson", async () => {
  assert.deepEqual((await new Page().open("lesson=tls&step=2")).asked, ["describe"])
})

test("a link with a matrix means the example that takes one", async () => {
  assert.equal((await new Page().open("lesson=valley&A=1,0;0,2")).state.preset, "custom")
})

test("a link with values and no preset leaves loaded data alone", async () => {
  const page = new Page({ ...given.settings, data: FILE })
  assert.equal((await page.open("lesson=tls")).state.preset, "data")
  await page.open("lesson=tls&noise_x=2")
  assert.deepEqual([page.state.preset, page.state.data], [Object.keys(given.describe.tls.presets)[0], FILE])
})

test("the user's points stay out of links, pinned or not", async () => {
  const page = await new Page({ ...given.settings, data: FILE }).open("lesson=line")
  page.set({ points: [[123, 456]] })
  page.store.change(pinning(page.state))
  assert.deepEqual(page.state.data.pinned.points, [[123, 456]])
  assert.match(page.address, /pin\.preset=data/)
  assert.doesNotMatch(page.address, /123/)
})

test("a control called slide is not a lecture's place", async () => {
  const page = await new Page(given.lectured).open("slide=2")
  page.set({ slide: 0.5 })
  assert.match(page.address, /slide=0.5.*slide=2/)
  const { state } = await new Page(given.lectured).open(page.address)
  assert.deepEqual([state.values.slide, state.number], ["0.5", 2])
  assert.equal((await page.open("lesson=low-rank&slide=1")).state.number, 0)
})
