import assert from "node:assert/strict"
import { test } from "node:test"

import { readNumber } from "lsqlab/page/read_number.js"
import { seeded } from "./seeded.mjs"

test("numbers as students type them", () => {
  const typed = {
    0.25: ["0,25", " 1/4", ".25", "¼", "25%", "25 %", "2.5×10⁻¹", "2,5·10^-1", "2.5 e-1", "s = 0.25", "x₁ ≈ ¼", "０．２５"],
    "-0.5": ["−0.5", "- 1 / 2", "－０．５", "-½", "–50%", "-5×10^(-1)"],
    0.125: ["0,125"],
    1.5: ["1½", "1 1/2"],
    1000: ["10³", "1 e3", "1e+3"],
  }
  for (const [number, texts] of Object.entries(typed))
    for (const text of texts) assert.equal(readNumber(text), Number(number), text)
})

test("what is no one number is refused", () => {
  for (const text of ["", "1,000", "1/0", "0x10", "1 2", "1e999", "e", "%", "1/2/3", "1 3/2", "2 = 2", "6..2"])
    assert.equal(readNumber(text), undefined, text)
})

test("a number that is printed reads back", () => {
  const { random } = seeded(1)
  for (let i = 0; i < 500; i++) {
    const number = (random() - 0.5) * 10 ** (60 * random() - 30)
    for (const text of [String(number), number.toExponential().replace("e", "×10^")]) assert.equal(readNumber(text), number, text)
  }
})
