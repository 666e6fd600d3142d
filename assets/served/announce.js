/** The browser's side of a bare channel: it hands itself to the page that start.js has already painted. */

/** @param {import("lsqlab/served/channel.js").Component} component */
export function render(component) {
  dispatchEvent(new CustomEvent("lsqlab-channel", { detail: component }))
}
