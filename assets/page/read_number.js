/** Numbers as people type them. */

const SUPERSCRIPT = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g
const FRACTION_SIGN = /[¼-¾⅐-⅞]/g

/** A decimal, with a point or a comma. A comma that could mark thousands makes it no number. @param {string} part */
function decimal(part) {
  const text = part.trim().replace(/(^[+-]|e)\s+|\s+(?=e)/gi, "$1")
  const plain = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text) && !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)
  return plain ? Number(text.replace(",", ".")) : NaN
}

/**
 * The number in 0.5, 0,5, −1/3, 1½, 20%, 1 e-3, 2×10⁻³ or s = 0.2, also in the wide digits of East Asian keyboards.
 * @param {string} typed @returns {number | undefined}
 */
export function readNumber(typed) {
  const text = typed
    .replace(SUPERSCRIPT, "^$&")
    .replace(FRACTION_SIGN, " $&")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace("⁄", "/")
    .replace(/^\s*(\p{L}[^=≈]*)?[=≈]/u, "")
    .trim()
    .replace(/e (?=\d)/i, "e+")
    .replace(
      /(?:\s*[×x*·⋅]\s*|^([+-]?))10\s*\^\s*\(?([+-]?\d+)\)?/,
      (_, sign, power) => `${sign === undefined ? "" : `${sign}1`}e${power}`,
    )
  const bare = text.replace(/\s*%$/, "")
  const [, sign, whole, fraction] = bare.match(/^([+-]?)\s*(\d+)\s+(\d\/\d+)$/) ?? []
  const [above, below = 1, ...more] = (fraction ?? bare).split("/").map(decimal)
  const number = fraction ? (sign === "-" ? -1 : 1) * (Number(whole) + above / below) : above / below
  const mixedUp = more.length > 0 || (fraction && above >= below)
  return Number.isFinite(number) && !mixedUp ? number / (bare === text ? 1 : 100) : undefined
}
