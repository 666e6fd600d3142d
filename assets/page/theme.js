/** Light or dark: as the address asks, else as the user chose, else as the surrounding page or the system has it. */

import { recall, remember } from "lsqlab/page/storage.js"

export class Theme {
  /** @param {import("lsqlab/page/app.js").App} app @param {HTMLElement} root */
  constructor(app, root) {
    this.app = app
    this.root = root
    this.chosen = app.settings.guest ? null : recall("theme")
    this.suggested = null
    this.system = matchMedia("(prefers-color-scheme: dark)")
    this.system.addEventListener("change", () => app.refresh())
  }

  suggest(theme) {
    this.suggested = theme
    this.apply()
    this.app.refresh()
  }

  flip() {
    this.chosen = this.root.dataset.theme === "dark" ? "light" : "dark"
    if (!this.app.settings.guest) remember("theme", this.chosen)
    this.app.store.change({ theme: null })
  }

  apply() {
    const theme = this.app.state.theme ?? this.chosen ?? this.suggested ?? (this.system.matches ? "dark" : "light")
    if (this.root.dataset.theme === theme) return
    this.root.dataset.theme = theme
    if (!this.app.settings.guest) document.documentElement.style.colorScheme = theme
  }
}
