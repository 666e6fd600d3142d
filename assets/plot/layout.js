/** Chooses the grid of plots that suits a box. */

/** @typedef {{cells: string[][], widths: number[], heights: number[]}} Grid */
/** @typedef {{layout: string[], widths?: number[], heights?: number[], upright?: Written}} Written a view, as lesson.toml has it */

const NARROW = 560
const SHAPE = 1.3 // of a comfortable plot

/** @param {Written} view @returns {Grid} */
function read({ layout, widths, heights }) {
  const cells = layout.map((row) => row.trim().split(/\s+/))
  return {
    cells,
    widths: widths?.length ? widths : cells[0].map(() => 1),
    heights: heights?.length ? heights : cells.map(() => 1),
  }
}

/** @param {Grid} grid @returns {Grid} */
const transposed = ({ cells, widths, heights }) => ({
  cells: cells[0].map((_, j) => cells.map((row) => row[j])),
  widths: heights,
  heights: widths,
})

/** Equal plots in each number of columns. The first takes up any spare cells. @param {string[]} names @returns {Grid[]} */
function even(names) {
  return names.flatMap((_, k) => {
    const [across, down] = [k + 1, Math.ceil(names.length / (k + 1))]
    const order = [...Array(across * down - names.length).fill(names[0]), ...names]
    const cells = Array.from({ length: down }, (_, i) => order.slice(i * across, (i + 1) * across))
    return [{ cells, widths: Array(across).fill(1), heights: Array(down).fill(1) }]
  })
}

/** @param {Grid} grid */
export const plotsIn = ({ cells }) => [...new Set(cells.flat())].filter((name) => name !== ".")

/** Every plot that a view may show, in a box of any shape. @param {Written} view */
export const plotsOf = (view) => [...new Set([view, view.upright ?? view].flatMap((written) => plotsIn(read(written))))]

/**
 * The mean, in logarithms, of the size of the comfortable plot that fits in each place.
 * @param {Grid} grid @param {(name: string) => number} shapeOf
 */
function comfort(grid, width, height, shapeOf) {
  const { cells, widths, heights } = grid
  const share = (shares, used) => shares.reduce((sum, part, k) => sum + (used(k) ? part : 0), 0) / shares.reduce((a, b) => a + b)
  const sizes = plotsIn(grid).map((name) =>
    Math.min(
      (width / shapeOf(name)) * share(widths, (j) => cells.some((row) => row[j] === name)),
      height * share(heights, (i) => cells[i].includes(name)),
    ),
  )
  return sizes.reduce((sum, size) => sum + Math.log(size), 0) / sizes.length
}

/**
 * @param {Written} view @param {string[] | null} only @param {import("lsqlab/plot/figure.js").Shown["panes"]} panes
 * @param {number[]} size @returns {Grid}
 */
export function chooseGrid(view, only, panes, [width, height]) {
  const shapeOf = (name) => {
    const { x, y, aspect } = panes[name]
    return aspect ? (aspect * (x.high - x.low)) / (y.high - y.low) : SHAPE
  }
  const best = (grids) =>
    grids.reduce((a, b) => (comfort(b, width, height, shapeOf) > comfort(a, width, height, shapeOf) + 0.1 ? b : a))
  if (only?.length) return best(even(only))
  const usual = read(view)
  if (!width || (width >= NARROW && width >= height)) return usual
  if (!view.upright) return best([usual, transposed(usual), ...even(plotsIn(usual))])
  const upright = read(view.upright)
  return width < 1.3 * height ? upright : best([upright, transposed(upright)])
}
