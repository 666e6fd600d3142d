/** Reads the columns that viz/tables/columns.py shrank. */

/** @typedef {{start: number, shape: number[], bytes: number, steps: number[], passes: number[], values?: Float64Array}} Matrix */

/** A matrix's numbers, row after row. Reverses `Numbers.add`. @param {Matrix} matrix @param {Uint8Array} planes */
function unpack(matrix, planes) {
  if (matrix.values) return matrix.values
  const { start, bytes, steps, passes } = matrix
  const [rows, width] = matrix.shape
  const values = new Float64Array(rows * width)
  for (let plane = bytes - 1; plane >= 0; plane--) {
    const from = (plane * planes.length) / 8 + start
    for (let i = 0; i < values.length; i++) values[i] = 256 * values[i] + planes[from + i]
  }
  for (let i = 0; i < values.length; i++) values[i] = values[i] % 2 ? -(values[i] + 1) / 2 : values[i] / 2
  for (const axis of passes) {
    const back = axis ? 1 : width
    for (let i = back; i < values.length; i++) if (!axis || i % width) values[i] += values[i - back]
  }
  for (let row = 0; row < rows; row++) {
    const step = steps[steps.length > 1 ? row : 0]
    for (let i = row * width; i < (row + 1) * width; i++) values[i] *= step
  }
  return (matrix.values = values)
}

/** One frame's values of a column. Reverses `shrink`. @param {Uint8Array} planes @param {number} frame */
export function expand(column, planes, frame) {
  const [row, length] = [unpack(column.row, planes)[frame], unpack(column.length, planes)[frame]]
  if (column.last?.row === row && column.last.values.length === length) return column.last.values
  const values = unpack(column.middle, planes).slice(0, length)
  const width = column.middle.shape[1]
  const add = (matrix, index, weight) => {
    const numbers = unpack(matrix, planes)
    for (let i = 0; i < length; i++) values[i] += weight * numbers[index * width + i]
  }
  const rank = column.shapes?.shape[0] ?? 0
  for (let k = 0; k < rank; k++) add(column.shapes, k, unpack(column.mix, planes)[row * rank + k])
  if (!rank) add(column.offsets, row, 1)
  const [gaps, gap] = [unpack(column.gaps, planes), unpack(column.gap, planes)[row]]
  for (let i = 0; i < length; i++) values[i] += gaps[gap * width + i] ? NaN : column.origin
  column.last = { row, values }
  return values
}
