/** Text that is pasted into one cell, as rows of cells. This module needs no DOM. */

const isNumber = (cell) => /^[-+−]?[\d.,]*\d(e[-+]?\d+)?$/i.test(cell)

/**
 * Tabs and semicolons always separate cells. Spaces and commas do if they cut each of several lines into as many cells.
 * @param {string} text @param {boolean} decimalComma whether a line such as 1,5 holds one number
 * @returns {string[][]}
 */
export function pastedRows(text, decimalComma) {
  const lines = text.replace(/[\r\n]+$/, "").split(/\r\n?|\n/)
  const filled = lines.filter((line) => line.trim())
  const cutsEvenly = (separator, suits) => {
    const rows = filled.map((line) => split(line, separator))
    return rows.length > 1 && rows.every((cells) => cells.length > 1 && cells.length === rows[0].length && suits(cells))
  }
  let separator = ["\t", ";"].find((sign) => text.includes(sign))
  if (cutsEvenly(" ", (cells) => cells.every(isNumber))) separator ??= " "
  if (cutsEvenly(",", (cells) => !(decimalComma && /^[-+−]?[\d.]+,\d+$/.test(cells.join())))) separator ??= ","
  return lines.map((line) => split(line, separator ?? "\t"))
}

/** A separator inside quotation marks belongs to its cell. @param {string} line @param {string} separator */
function split(line, separator) {
  const cells = [""]
  let quoted = false
  for (const letter of separator === " " ? line.trim().replace(/\s+/g, " ") : line) {
    if (letter === '"') quoted = !quoted
    if (letter === separator && !quoted) cells.push("")
    else cells[cells.length - 1] += letter
  }
  return cells.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"))
}
