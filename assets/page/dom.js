/** Small DOM helpers. Text always enters the page as text nodes, never as markup. */

import { t } from "lsqlab/page/say.js"

export const ROLES = [
  "data",
  "truth",
  "ols",
  "ridge",
  "tls",
  "penalty",
  "residual",
  "other",
  "structured",
  "muted",
  "first",
  "second",
  "third",
]

/**
 * An element. `on…` keys are listeners; other keys are attributes, left out when false or null.
 * @param {string} selector a tag and its classes, such as "button.quiet"
 * @param {Record<string, any>} [attributes]
 * @param {...any} children
 * @returns {any}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".")
  const element = document.createElement(tag)
  element.classList.add(...classes)
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value)
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value)
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false))
  return element
}

/** @param {string | Node[]} text @param {(event: MouseEvent) => any} onclick @param {Record<string, any>} [attributes] */
export const button = (text, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, text)

/** Change an element's text only if it differs, since a write costs a layout. A new node would cost a restyle too. */
export function setText(element, text) {
  if (element.textContent === text) return
  const [only, more] = element.childNodes
  if (text && only instanceof Text && !more) only.data = text
  else element.textContent = text
}

/** Moving an element drops its focus, so leave a list alone unless it changed. @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  const placed = [...parent.children]
  if (placed.length !== children.length || placed.some((child, i) => child !== children[i])) parent.replaceChildren(...children)
}

/** A link within the page. With a modifier key it opens in a new tab, as any link does. */
export function pageLink(href, follow, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    follow()
  }
  return h("a", { href, onclick }, ...children)
}

/**
 * Close a menu on a choice, on Escape, and on a press elsewhere in `root`. The focus goes back to its opener.
 * @param {HTMLElement} menu @param {HTMLElement} opener @param {HTMLElement} root @param {() => void} close
 */
export function closeWhenDone(menu, opener, root, close) {
  const done = () => {
    if (menu.matches(":focus-within")) opener.focus({ preventScroll: true })
    close()
  }
  for (const part of [menu, opener]) part.addEventListener("keydown", (event) => event.key === "Escape" && done())
  menu.addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest("a, button") && done(), true)
  root.addEventListener("pointerdown", (event) => [menu, opener].some((part) => event.composedPath().includes(part)) || close())
}

/** A menu under its title. */
export function dropDown(name, root, title, ...children) {
  const summary = h("summary", {}, title)
  const menu = h("div.menu", {}, ...children)
  const element = h(`details.drop.${name}`, {}, summary, menu)
  closeWhenDone(menu, summary, root, () => (element.open = false))
  return element
}

/** @param {string} name @param {Blob} blob @param {(sentence: string) => void} notify */
export function download(name, blob, notify) {
  const href = URL.createObjectURL(blob)
  h("a", { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
  if (window.origin === "null" && window !== top)
    notify(t`If nothing was saved, this frame blocks downloads: open the page in its own tab.`)
}

/** Readouts hold a hyphen, so that they paste as numbers; typeset text wants a minus sign. */
export const typographic = (text) => text.replace(/(^|e|[ (])-(?=[\d∞])/g, "$1−")

/** Put readouts in place of their `{names}`. */
export const fill = (template, readouts) => template.replace(/\{(\w+)\}/g, (_, name) => typographic(readouts[name] ?? "—"))

/** A value that cannot be missing unless we have a bug. @template T @param {T} value @returns {NonNullable<T>} */
export function required(value) {
  if (value == null) throw new TypeError(t`A required value is missing.`)
  return value
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high)

/** The index of the stop that is closest to a value. @param {number[]} stops sorted */
export function nearest(stops, value) {
  const above = stops.findIndex((stop) => stop >= value)
  if (above <= 0) return above === 0 ? 0 : stops.length - 1
  return value - stops[above - 1] < stops[above] - value ? above - 1 : above
}

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b)

/** A modal dialog that removes itself when closed. */
export function dialog(root, title, ...children) {
  const close = button(t`Close`, () => element.close())
  const heading = h("header", {}, h("h2", {}, title), close)
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, heading, ...children)
  root.append(element)
  element.showModal()
  return element
}
