/** Entries that are only ever added. Each has a place of its own in the browser's storage, so no tab erases another's. */

import { hasRoom, keysUnder, parsed, recall, remember } from "lsqlab/page/storage.js"

/** @typedef {{uid: string, at: number} & Record<string, any>} Entry */

/** @param {number} length */
export const randomKey = (length = 12) =>
  Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 36).toString(36)).join("")

export class Log {
  /** @param {string[]} names what it is kept under @param {boolean} writes whether new entries go into storage too */
  constructor(names, writes = true) {
    this.prefix = `work:${JSON.stringify(names)}:`
    this.writes = writes
    this.roomy = hasRoom()
    /** @type {Map<string, Entry>} */
    this.entries = new Map()
    /** @type {Set<string>} */
    this.unsaved = new Set()
  }

  /** Whether a reload would find all of it, and a few more answers too. */
  get kept() {
    return this.roomy && !this.unsaved.size
  }

  /** Every entry, with those that other tabs have added, oldest first. @returns {Entry[]} */
  read() {
    for (const uid of keysUnder(this.prefix)) {
      const entry = !this.entries.has(uid) && parsed(recall(this.prefix + uid))
      if (entry) this.entries.set(uid, entry)
    }
    return [...this.entries.values()].sort((a, b) => a.at - b.at || (a.uid < b.uid ? -1 : 1))
  }

  /** An entry whose `uid` is there already is left as it is. One with no time comes after all the others. @param {Partial<Entry>[]} entries */
  add(entries) {
    let at = this.read().reduce((latest, entry) => Math.max(latest, entry.at + 1), Date.now())
    for (const { uid = randomKey(), ...entry } of entries) {
      if (this.entries.has(uid)) continue
      this.entries.set(uid, { uid, at: at++, ...entry })
      if (this.writes) this.unsaved.add(uid)
    }
    for (const uid of this.unsaved)
      if (remember(this.prefix + uid, JSON.stringify(this.entries.get(uid)))) this.unsaved.delete(uid)
  }
}
