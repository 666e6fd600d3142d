import assert from "node:assert/strict"
import { test } from "node:test"

import { splitZeros } from "lsqlab/page/numbers.js"

test("only zeros that say nothing are spare", () => {
  for (const [kept, spare] of [
    ["0.3", "000"],
    ["-2.905", "0"],
    ["100", ".00"],
    ["100", ""],
    ["0.0000", ""],
    ["1.0e10", ""],
    ["15.0 → 4.70", ""],
    ["—", ""],
  ])
    assert.deepEqual(splitZeros(kept + spare), [kept, spare])
})
