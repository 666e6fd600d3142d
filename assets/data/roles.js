/** Which column plays which part in a fit. */

import { t } from "lsqlab/page/say.js"

/** @typedef {{x?: string[], y?: string, weights?: string, sigma_x?: string | number, sigma_y?: string | number, rho?: string | number}} Roles */

export const roleTitles = () => ({
  "": t`unused`,
  x: "x",
  y: "y",
  more: t`another x`,
  weights: t`weight`,
  sigma_x: "σx",
  sigma_y: "σy",
  rho: "ρ",
})

/** A key of `roleTitles`. @param {Roles} roles @param {string} [name] */
export function roleOf(roles, name) {
  const place = roles.x?.findIndex((each) => each === name) ?? -1
  if (place >= 0) return place ? "more" : "x"
  return Object.keys(roles).find((role) => name !== undefined && roles[role] === name) ?? ""
}

/** Give a column a role. The column that had it takes this one's old role, so x and y can be swapped. @param {Roles} roles */
export function cast(roles, name, role) {
  const holder = role === "x" ? roles.x?.[0] : roles[role]
  const next = renamed(roles, (each) => (each === name || each === holder ? undefined : each))
  const give = (column, part) => {
    if (part === "x") next.x.unshift(column)
    else if (part === "more") next.x.push(column)
    else if (part) next[part] = column
  }
  if (typeof holder === "string" && holder !== name) give(holder, roleOf(roles, name))
  give(name, role)
  return next
}

/**
 * With each column under its new name. One that has none loses its role.
 * @param {Roles} roles @param {(name: string) => string | undefined} rename @returns {Roles & {x: string[]}}
 */
export function renamed({ x = [], ...others }, rename) {
  const held = Object.entries(others).map(([role, column]) => [role, typeof column === "string" ? rename(column) : column])
  return { x: x.map(rename).filter(Boolean), ...Object.fromEntries(held.filter(([, column]) => column != null)) }
}
