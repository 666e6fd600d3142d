/** Fits a slide's words to the screen. Short words leave a figure the room; pictures, and then long words, shrink to stay in sight. */

/** In ems of the slide's text. */
const NARROWEST = { words: 13, question: 19, picture: 21 }
const PICTURE_HEIGHTS = Array.from({ length: 19 }, (_, i) => 24 - i)
/** A question keeps room for its answer and the verdict. */
const TALLEST_IN_QUESTION = 12
/** An em more for every so many letters keeps a column of words to about half of the slide's height. */
const LETTERS_AN_EM = 17
const TEXT_SCALES = [1, 0.93, 0.86, 0.8]

/** @param {HTMLElement} card it must be in the page */
function fit(card) {
  const room = /** @type {HTMLElement} */ (card.parentElement)
  const set = (name, value) => card.style.setProperty(name, String(value))
  const has = (selector) => Boolean(card.querySelector(selector))
  const shrink = (name, values) => values.find((value) => (set(name, value), room.scrollHeight <= room.clientHeight + 1))
  const asking = card.classList.contains("asking")
  // What a later click shows is measured too, so that the figure holds still.
  const later = asking ? [] : [...card.querySelectorAll(".explain[hidden]")]
  for (const each of later) each.removeAttribute("hidden")
  card.classList.add("measuring")
  const narrowest = NARROWEST[has("[data-picture]") ? "picture" : asking ? "question" : "words"]
  const width = Math.max(narrowest, (card.textContent ?? "").length / LETTERS_AN_EM)
  set("--scale", 1)
  set("--width", width)
  const lacking = Math.max(0, ...[...card.querySelectorAll(".math, table")].map((wide) => wide.scrollWidth - wide.clientWidth))
  if (lacking) set("--width", width + 1.5 + lacking / parseFloat(getComputedStyle(card).fontSize))
  card.classList.remove("measuring")
  const heights = PICTURE_HEIGHTS.filter((height) => !asking || height <= TALLEST_IN_QUESTION)
  if (has("[data-picture]")) shrink("--picture-height", heights)
  if (!asking && !has(".derivation")) shrink("--scale", TEXT_SCALES)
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
