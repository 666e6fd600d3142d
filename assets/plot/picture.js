/** The plots in sight as one PNG, from Bokeh's own export, with their titles and labels. */

import { labelFont } from "lsqlab/plot/labels.js"

/** @param {import("lsqlab/page/screen.js").Screen} screen @returns {Promise<Blob>} */
export function picture(screen) {
  const whole = screen.grid.getBoundingClientRect()
  const plots = screen.visible()
  const scale = Math.max(devicePixelRatio, 2)
  const canvas = Object.assign(document.createElement("canvas"), { width: whole.width * scale, height: whole.height * scale })
  const pen = canvas.getContext("2d")
  const { colours } = plots[0].style
  pen.scale(scale, scale)
  pen.fillStyle = pen.strokeStyle = colours.paper
  pen.fillRect(0, 0, whole.width, whole.height)
  Object.assign(pen, { font: labelFont(plots[0].style), textAlign: "center", textBaseline: "middle", lineWidth: 4, lineJoin: "round" })
  const write = (text, role, x, y) => {
    pen.fillStyle = colours[role]
    pen.strokeText(text, x, y)
    pen.fillText(text, x, y)
  }
  for (const plot of plots) {
    const [area, title] = [plot.canvas, plot.title].map((element) => element.getBoundingClientRect())
    const [left, top] = [area.left - whole.left, area.top - whole.top]
    pen.drawImage(plot.view.export("png").canvas, left, top, area.width, area.height)
    write(plot.title.textContent, "data", left + area.width / 2, top - title.height / 2)
    for (const { text, role, x, y } of plot.labels.placed) write(text, role, left + plot.box.left + x, top + plot.box.top + y)
  }
  return new Promise((resolve) => canvas.toBlob(resolve))
}
