/** What stays in this browser. Storage throws in a sandboxed frame, where nothing is kept. */

import { t } from "lsqlab/page/say.js"

const SAVE_MS = 100

/** @param {string} key @returns {string | null} */
export function recall(key, area = "localStorage") {
  try {
    return window[area].getItem(`lsqlab:${key}`)
  } catch {
    return null
  }
}

/** @param {string} key @param {string | null} value null forgets it @returns {boolean} whether it was kept */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(`lsqlab:${key}`)
    else window[area].setItem(`lsqlab:${key}`, value)
    return true
  } catch {
    return false
  }
}

/** The rest of each stored key that starts so. @param {string} prefix @returns {string[]} */
export function keysUnder(prefix) {
  const start = `lsqlab:${prefix}`
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []))
  } catch {
    return []
  }
}

/** Whether the browser would keep a sheet of answers. */
export const hasRoom = () => remember("trial", " ".repeat(20_000)) && remember("trial", null)

/** The value whose JSON this is, or null if it is none. */
export function parsed(text) {
  try {
    return JSON.parse(text)
  } catch {
    return null
  }
}

/** The same bits, in groups of another width. */
function regroup(values, from, to, into) {
  let [held, count, next] = [0, 0, 0]
  for (const value of values) {
    held = ((held << from) | value) & 0xffffff
    for (count += from; count >= to; count -= to) into[next++] = (held >> (count - to)) & ((1 << to) - 1)
  }
  if (next < into.length) into[next] = (held << (to - count)) & ((1 << to) - 1)
  return into
}

/** A tab may store about five million letters, so a file is gzipped and goes in at 15 bits a letter. */
async function squeezed(text) {
  const bytes = new Uint8Array(
    await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer(),
  )
  const letters = regroup(bytes, 8, 15, new Uint16Array(Math.ceil((bytes.length * 8) / 15)))
  return `${bytes.length} ${new TextDecoder("utf-16le").decode(letters)}`
}

function unsqueezed(stored) {
  const start = stored.indexOf(" ") + 1
  const letters = new Uint16Array(stored.length - start).map((_, i) => stored.charCodeAt(start + i))
  const bytes = regroup(letters, 15, 8, new Uint8Array(parseInt(stored)))
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text()
}

/** The user's data, chosen columns and edited points, kept until the tab closes. */
export class KeptData {
  /** @param {any} settings @param {(sentence: string) => void} notify */
  constructor(settings, notify) {
    this.notify = notify
    // The pages of one site share their data. Pages with other data built in do not.
    this.key = `data:${location.pathname.replace(/[^/]*$/, "")}:${settings.data?.fingerprint ?? ""}`
    this.upload = undefined
    this.data = undefined
    this.timer = undefined
    addEventListener("pagehide", () => this.save())
  }

  async restore() {
    const data = parsed(recall(this.key, "sessionStorage"))
    if (!data?.uploaded) return data
    const file = parsed(await unsqueezed(recall(`${this.key}:file`, "sessionStorage") ?? "").catch(() => ""))
    return file?.key === data.key ? { ...data, upload: (this.upload = file.upload) } : null
  }

  async keep(data) {
    this.data = data
    clearTimeout(this.timer)
    this.timer = setTimeout(() => this.save(), SAVE_MS)
    const { key, upload } = data ?? {}
    if (upload === this.upload) return
    this.upload = upload
    const file = upload ? await squeezed(JSON.stringify({ key, upload })) : null
    if (upload !== this.upload || !remember(`${this.key}:file`, null, "sessionStorage")) return
    if (!remember(`${this.key}:file`, file, "sessionStorage"))
      this.notify(t`This file is too large for the browser to keep. After a reload, open it again.`)
  }

  save() {
    if (this.data === undefined) return
    const { upload, ...rest } = this.data ?? {}
    remember(this.key, this.data && JSON.stringify({ ...rest, uploaded: Boolean(upload) }), "sessionStorage")
  }
}
