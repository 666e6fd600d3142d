/** The student's guess at a line or a point, as marks that any flat plot can take on. */

import { t } from "lsqlab/page/say.js"
import { Mark } from "lsqlab/plot/mark.js"

const REACH = 50 // of the gap between a line's two handles

/**
 * The points that hold the guess, if it is in this plot.
 * @param {import("lsqlab/plot/plot.js").Plot} plot @returns {number[][]}
 */
export function guessed({ figure, name }) {
  const { guess } = figure.shown
  if (guess?.plot !== name) return []
  return guess.kind === "line" && guess.xs ? guess.xs.map((x, i) => [x, guess.at[i]]) : [guess.at]
}

/**
 * The columns of one of the guess's marks.
 * @param {Mark} mark @param {number[][]} points @returns {import("lsqlab/plot/mark.js").Sent | null}
 */
export function guessColumns({ spec }, points) {
  if (points.length !== spec.guess) return null
  const along = (k) =>
    spec.kind === "line"
      ? [-REACH, 1 + REACH].map((t) => points[0][k] + t * (points[1][k] - points[0][k]))
      : points.map((point) => point[k])
  return { x: along(0), y: along(1) }
}

/** A line, its two handles, and a lone point. `guess` is how many points the guess has when each is drawn. */
export function guessMarks() {
  const label = t`your guess`
  const dots = { kind: "dots", size: 13, marker: "square" }
  const line = { kind: "line", width: 3, dashes: [9, 4, 2, 4], at: 0.5, away: "" }
  return [
    { ...line, guess: 2, label },
    { ...dots, guess: 2 },
    { ...dots, guess: 1, label },
  ].map((spec) => new Mark({ name: "your-guess", role: "other", alpha: 1, ...spec }))
}
