/** Fits a slide's words to the screen. Short words leave a figure the room; pictures, and then long words, shrink to stay in sight. */

/** In ems of the slide's text. */
const NARROWEST = { words: 13, question: 19, picture: 21 }
const PICTURE_HEIGHTS = Array.from({ length: 19 }, (_, i) => 24 - i)
const PICTURE_HEIGHTS_IN_QUESTION = PICTURE_HEIGHTS.filter((height) => height <= 12)
/** An em more for every so many letters keeps a column of words to about half of the slide's height. */
const LETTERS_AN_EM = 17
const TEXT_SCALES = [1, 0.93, 0.86, 0.8, 0.72, 0.65]

/** @param {HTMLElement} card it must be in the page */
function fit(card) {
  const room = /** @type {HTMLElement} */ (card.parentElement)
  const set = (name, value) => card.style.setProperty(name, String(value))
  const has = (selector) => Boolean(card.querySelector(selector))
  const setFirstThatFits = (name, values) =>
    values.some((value) => {
      set(name, value)
      return room.scrollHeight <= room.clientHeight + 1
    })
  const [asking, pictured] = [card.classList.contains("asking"), has("[data-picture]")]
  // What a later click shows is measured too, so that the figure and the title hold still.
  const later = [...card.querySelectorAll(".explain[hidden]")]
  for (const each of later) each.removeAttribute("hidden")
  card.classList.remove("anchored")
  card.classList.add("measuring")
  const narrowest = NARROWEST[pictured ? "picture" : asking ? "question" : "words"]
  let width = Math.max(narrowest, (card.textContent ?? "").length / LETTERS_AN_EM)
  set("--scale", 1)
  set("--width", width)
  const lacking = Math.max(...[card, ...card.querySelectorAll(".math, table")].map((each) => each.scrollWidth - each.clientWidth))
  if (lacking) set("--width", (width += 1.5 + lacking / parseFloat(getComputedStyle(card).fontSize)))
  if (pictured) setFirstThatFits("--picture-height", asking ? PICTURE_HEIGHTS_IN_QUESTION : PICTURE_HEIGHTS)
  setFirstThatFits("--width", [width, 1.15 * width, 1.3 * width, 99])
  if (!asking && !has(".derivation")) setFirstThatFits("--scale", TEXT_SCALES)
  set("--above", `${card.getBoundingClientRect().top - room.getBoundingClientRect().top + room.scrollTop}px`)
  card.classList.replace("measuring", "anchored")
  for (const each of later) each.setAttribute("hidden", "")
}

/** Fit a card now, and whenever the slide's size changes. @param {HTMLElement} card @returns {() => void} stops it */
export function keepFitted(card) {
  const room = /** @type {HTMLElement} */ (card.parentElement)
  const size = () => `${room.parentElement?.clientWidth} ${room.clientHeight}`
  let fitted = ""
  const refit = () => {
    if (!card.isConnected || size() === fitted) return
    fit(card)
    fitted = size()
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(refit))
  observer.observe(room)
  refit()
  return () => observer.disconnect()
}
