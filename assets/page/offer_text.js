/** A dialog of text to copy. */

import { dialog, h, setText } from "lsqlab/page/dom.js"
import { t } from "lsqlab/page/say.js"

/** @param {import("lsqlab/page/app.js").App} app @returns {(text: string) => void} replaces the text, and copies it */
export function offerText(app, title, advice, ...choices) {
  const area = h("textarea.code", { rows: 8, readonly: true, "aria-label": title })
  const result = h("p.said", { role: "status" })
  dialog(app.shell.element, title, h("p", {}, advice), ...choices, area, result)
  area.focus()
  return (text) => {
    area.value = text
    area.hidden = result.hidden = !text
    if (!text) return
    if (area.matches(":focus")) area.select()
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => setText(result, t`Copied.`),
        () => setText(result, t`Select the text, and copy it with Ctrl-C or ⌘-C.`),
      )
  }
}
