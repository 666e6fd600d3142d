import assert from "node:assert/strict"
import { test } from "node:test"

import { pinning } from "lsqlab/page/figure_state.js"

import { given, Page } from "./page.mjs"
import { seeded } from "./seeded.mjs"

const THREE = "lesson=line&preset=three-points"

test("Undo and Redo retrace any edits, and leave the display as it is", async () => {
  for (let seed = 0; seed < 50; seed++) {
    const { random, pick } = seeded(seed)
    const page = await new Page().open(THREE)
    const { store, router } = page
    const edits = [
      () => page.set({ lam: random() }),
      () => store.change({ tilt: random() }, { edit: true }),
      () => store.change({ layers: page.state.layers?.length ? [] : ["squares"] }, { edit: true }),
      () => store.change(pinning(page.state), { edit: true }),
      () => router.step(page.state.number === 1 ? 2 : 1),
    ]
    const states = [page.state]
    while (states.length < 12) {
      await pick(edits)()
      states.push(page.state)
    }
    const display = { theme: "dark", embed: true, present: true }
    store.change(display)
    const passes = (travel, expected) => {
      for (const state of expected) {
        store[travel]()
        assert.deepEqual(page.state, { ...state, ...display })
      }
    }
    passes("undo", [...states.slice(0, -1).reverse(), states[0]])
    passes("redo", states.slice(1))
  }
})

test("a drag is one edit, and a choice or a corrected value is none", async () => {
  const page = await new Page().open(THREE)
  const gesture = {}
  for (const lam of [2, 3, 4]) page.set({ lam }, { edit: true, gesture })
  page.store.change({ chosen: { control: "points", index: 0 }, revealed: true }, { edit: true })
  page.set({ lam: -1 })
  page.set({ lam: 4 }, { amends: true })
  page.store.undo()
  assert.deepEqual(page.state.values, {})
})

test("Undo after Back takes back this lesson's edit", async () => {
  const page = await new Page().open(THREE)
  page.set({ lam: 10 })
  const { address } = page
  await page.router.visit("valley")
  page.set({ lam: 7 })
  await page.open(address)
  page.store.undo()
  assert.deepEqual([page.state.lesson, page.state.values], ["line", {}])
  await page.router.visit("valley")
  assert.equal(page.state.values.lam, 7)
  page.store.undo()
  assert.deepEqual([page.state.lesson, page.state.values], ["valley", {}])
})

test("a lesson comes back at its step and with its pin, in the present display", async () => {
  const page = await new Page().open("lesson=line&step=3")
  page.store.change(pinning(page.state))
  const left = page.state
  await page.router.visit("tls")
  assert.equal(page.state.pinned, null)
  page.store.change({ theme: "dark" })
  await page.router.visit("line")
  assert.deepEqual(page.state, { ...left, theme: "dark" })
})

test("another view, layer or value leaves the step behind", async () => {
  const page = await new Page().open("lesson=line&step=1")
  const { views } = given.describe.line.presets[page.state.preset]
  for (const change of [
    { layers: page.state.layers?.length ? [] : ["squares"] },
    { view: views.at(-1) },
    { values: { lam: 123 } },
  ]) {
    assert.equal(page.course.leftBehind(page.state), false)
    page.store.change(change)
    assert.equal(page.course.leftBehind(page.state), true)
    await page.router.step(1)
  }
})

test("a quick clicker loses no click while the next lesson loads", async () => {
  const page = await new Page().open(`lesson=line&step=${given.describe.line.steps.length}`)
  await Promise.all([page.router.advance(1), page.router.advance(1)])
  assert.equal(page.address, "#lesson=valley&step=1")
})

test("saving a lecture keeps the slide, its clicks and its figure", async () => {
  const [first, , last] = given.lectured.lecture.steps
  const listed = { ...first, items: 3 }
  const lecture = { ...given.lectured.lecture, steps: [listed, last] }
  const page = await new Page({ ...given.lectured, lecture }).open("slide=1")
  page.store.change({ lines: 3, revealed: true, values: { rank: 2 } })
  const save = (...steps) => {
    lecture.steps = steps.map((step, i) => ({ ...step, numberInFile: i + 1 }))
    const { number, slide, lines, revealed, values } = page.course.afterSave(page.state, listed)
    return [number, slide, lines, revealed, values.rank]
  }
  assert.deepEqual(save({ ...listed, title: ["Mended"] }, last), [1, 1, 3, true, 2])
  assert.deepEqual(save(last, listed), [2, 2, 3, true, 2])
  assert.deepEqual(save({ ...listed, items: 1 }), [1, 1, 2, true, 2])
  assert.deepEqual(save({ ...listed, state: { ...listed.state, view: "other" } }), [1, 1, 3, true, undefined])
})
