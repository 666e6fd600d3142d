/** The keys that belong to the whole page: a clicker's, and Undo. */

export const CLICKER = { PageDown: 1, PageUp: -1 }
export const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, " ": 1 }

/** @param {import("lsqlab/page/app.js").App} app */
export function listenForKeys(app) {
  // Arrow keys belong to a control that was reached by keyboard. One last touched by mouse leaves them to the clicker.
  let pointed = false
  app.root.addEventListener("pointerdown", () => (pointed = true), true)

  /** @param {KeyboardEvent} event @param {Element} target */
  function click(event, target) {
    const { present, list, read } = app.state
    if (read || list === "contents" || !(present || list === "slides")) return false
    const typing = target.matches("textarea, input[type=text]")
    const operable = event.key === " " ? "input, select, button, summary, [role=button]" : "input, select, .frame *"
    const free = present && !typing && (pointed || !target.matches(operable))
    const move = CLICKER[event.key] ?? (free ? ARROWS[event.key] : 0)
    if (move) app.router.advance(move)
    if (move && present) app.shell.fillScreen()
    return Boolean(move)
  }

  /** @param {KeyboardEvent} event @param {Element} target */
  function undo(event, target) {
    const key = event.key.toLowerCase()
    const ownUndo = target.matches("textarea, input[type=text]") && !target.matches("[data-box]:not([data-typing])")
    if (ownUndo || (key !== "z" && key !== "y")) return false
    app.store[key === "y" || event.shiftKey ? "redo" : "undo"]()
    return true
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const [origin] = event.composedPath()
    const target = origin instanceof Element ? origin : app.root
    if (!app.state.preset || event.altKey || target.closest("dialog")) return
    if (event.key === "Tab") pointed = false
    if (event.key === "Escape" && app.state.present) return app.store.change({ present: false })
    if (!(event.ctrlKey || event.metaKey ? undo(event, target) : click(event, target))) return
    event.preventDefault()
    event.stopPropagation()
  }
  // A guest leaves the rest of its host's page alone, unless it is presenting.
  addEventListener(
    "keydown",
    (event) => (!app.settings.guest || app.state.present || event.composedPath().includes(app.root)) && onKey(event),
    true,
  )
}
