/** Small DOM helpers. Text always enters the page as text nodes, never as markup. */

export const ROLES = ["data", "truth", "ols", "ridge", "tls", "penalty", "residual", "other", "structured", "muted"]

/**
 * An element. `on…` keys are listeners; other keys are attributes, left out when false or null.
 * @param {string} selector a tag and its classes, such as "button.quiet"
 * @param {Record<string, any>} [attributes]
 * @param {...any} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".")
  const element = document.createElement(tag)
  element.classList.add(...classes)
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value)
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value)
  }
  element.append(...children.flat().filter((child) => child != null && child !== false))
  return element
}

/** @param {string} text @param {() => void} onclick @param {Record<string, any>} [attributes] */
export const button = (text, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, text)

/** Change an element's text only if it differs, since a write costs a layout. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text
}

/** Teaching text, in which `[words](ridge)` takes that role's colour. @param {string} text */
export function prose(text) {
  const parts = text.split(new RegExp(`\\[([^\\]]+)\\]\\((${ROLES.join("|")})\\)`))
  return parts.map((part, i) => (i % 3 === 0 ? part : i % 3 === 1 ? h(`b.${parts[i + 1]}`, {}, part) : ""))
}

/** MathML that Python typeset from a lesson's own file. @param {string} markup */
export function math(markup) {
  const element = h("div.math")
  element.innerHTML = markup
  return element
}

/** Readouts hold a hyphen, so that they paste as numbers; typeset text wants a minus sign. */
export const typographic = (text) => text.replace(/(^|e|[ (])-(?=[\d∞])/g, "$1−")

/** Put readouts in place of their `{names}`. */
export const fill = (template, readouts) =>
  template.replace(/\{(\w+)\}/g, (_, name) => typographic(readouts[name] ?? "—"))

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
  const close = button("Close", () => element.close())
  const heading = h("header", {}, h("h2", {}, title), close)
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, heading, ...children)
  root.append(element)
  element.showModal()
  return element
}
