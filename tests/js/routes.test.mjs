import assert from "node:assert/strict"
import { test } from "node:test"

import { parse } from "lsqlab/page/address.js"

import { given, Page } from "./page.mjs"

test("Next runs through each route's lessons, and on to its summary", async () => {
  for (const { name, lessons } of given.settings.routes) {
    const page = await new Page().open(`lesson=${lessons[0].name}&route=${name}`)
    const met = new Set()
    for (let clicks = 0; page.state.list === "steps" && clicks < 200; clicks++) {
      met.add(page.state.lesson)
      await page.router.advance(1)
    }
    assert.deepEqual(
      [...met],
      lessons.map((lesson) => lesson.name),
    )
    assert.equal(page.address, `#read=summary&route=${name}`)
  }
})

test("a lesson that is off the route leads nowhere", async () => {
  const { course, state } = await new Page().open("lesson=arm&route=statistics")
  assert.deepEqual(
    [course.neighbour(state, 1), course.neighbour(state, -1), course.leadsToSummary(state)],
    [undefined, undefined, false],
  )
})

test("a route's addresses come back as they were", async () => {
  for (const place of [
    "#route=core",
    "#lesson=tls&step=2&route=core",
    "#read=summary&route=inverse",
    "#read=review&at=3&route=robotics",
  ])
    assert.equal((await new Page().open(place)).address, place)
})

test("an address with no route keeps the tab's, and an empty one leaves it", async () => {
  const page = await new Page().open("route=core")
  assert.equal((await page.open("lesson=line&step=1")).address, "#lesson=line&step=1&route=core")
  assert.equal((await page.open("lesson=line&step=1&route=")).address, "#lesson=line&step=1")
})

test("a page that opens on a route says in its address when that has been left", async () => {
  const settings = { ...given.settings, route: "inverse" }
  assert.equal((await new Page(settings).open("")).address, "#route=inverse")
  const { address, state } = await new Page(settings).open("route=")
  assert.deepEqual([address, state.list, state.route], ["#route=", "contents", null])
})

test("an unknown route gets a sentence, and the rest of the link is kept", async () => {
  const page = new Page()
  const opened = (hash) => page.library.loading(() => parse(hash, page.course, page.state))
  const { state, notice } = await opened("#lesson=line&route=constructor")
  assert.deepEqual([state.lesson, state.route, notice], ["line", null, "There is no route called “constructor” here."])
  for (const hash of ["#read=review&route=nothing", "#read=review"]) assert.equal((await opened(hash)).state.list, "contents")
})

test("Undo leaves the route alone", async () => {
  const page = await new Page().open("lesson=line")
  page.set({ lam: 3 })
  page.store.change({ route: "core" })
  page.store.undo()
  assert.deepEqual([page.state.values.lam, page.state.route], [undefined, "core"])
})

test("a control called route is still a control", async () => {
  const page = await new Page().open("lesson=line")
  const line = page.library.lesson("line")
  page.library.arrived.set("describe/line", { ...line, controls: { ...line.controls, route: line.controls.lam } })
  await page.open("lesson=line&route=3")
  assert.deepEqual([page.state.values.route, page.state.route], ["3", null])
  assert.match(page.address, /route=3$/)
})
