/** Presenter mode: full screen, large type, and a clicker's keys. */

import { button } from "lsqlab/page/dom.js"

const CLICKER = { PageDown: 1, PageUp: -1 }
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, " ": 1 }

/** @param {import("lsqlab/page/app.js").App} app @returns its two buttons, and a way to switch it */
export function presenter(app) {
  app.presenting = false
  let pointed = false
  // A browser allows this only after a click or a key, so a page that opens presenting tries again on each step.
  const fillScreen = () => document.fullscreenElement || app.root.requestFullscreen?.().catch(() => {})
  const set = (on) => {
    if (on === app.presenting) return
    app.element.classList.toggle("presenting", (app.presenting = on))
    if (on) fillScreen()
    else if (document.fullscreenElement) document.exitFullscreen()
    if (on) enter.blur()
    app.refresh()
  }
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || set(false))

  // Arrow keys belong to a control that was reached by keyboard. One last touched by mouse leaves them to the clicker.
  app.element.addEventListener("pointerdown", () => (pointed = true), true)
  const onKey = (event) => {
    if (!app.presenting) return
    if (event.key === "Escape") return set(false)
    if (event.key === "Tab") pointed = false
    const [target] = event.composedPath()
    const typing = target.matches?.("textarea, input[type=text]")
    const taken = typing || (!pointed && target.matches?.(event.key === " " ? "input, select, button" : "input, select, .handle"))
    const move = CLICKER[event.key] ?? (taken ? 0 : ARROWS[event.key])
    if (!move) return
    event.preventDefault()
    event.stopPropagation()
    fillScreen()
    app.advance(move)
  }
  addEventListener("keydown", onKey, true)
  const enter = button("Present", () => set(true), { class: "present" })
  return { enter, leave: button("Exit", () => set(false), { class: "leave" }), set }
}
