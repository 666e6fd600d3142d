/** Requests and replies through a Panel component. viz/component/channel.py is its other end. */

import { t } from "lsqlab/page/say.js"

/** @typedef {{model: any, view: any, el: HTMLElement}} Component what Panel gives to `render` */

/** Characters in one message. A longer one would hold up the server, and Jupyter closes on 10 MB. */
const PIECE = 250_000

export const privacy = () => t`Your data go to the server that runs this page, and are forgotten when you leave.`

export class Channel {
  /** @param {any} model @param {(reply: any) => void} [pushed] hears what Python sends unasked */
  constructor(model, pushed) {
    this.model = model
    /** @type {Map<number, (reply: any) => void>} */
    this.waiting = new Map()
    // Views of one component all hear every reply, so a ticket must not look like another view's.
    this.ticket = Math.floor(Math.random() * 1e6) * 1e9
    /** @type {Promise<any>} */
    this.lastLong = Promise.resolve()
    model.on("msg:custom", (text) => {
      const reply = JSON.parse(text)
      if (!("id" in reply)) return pushed?.(reply)
      this.waiting.get(reply.id)?.(reply)
      this.waiting.delete(reply.id)
    })
  }

  /** @param {object} request @returns {Promise<any>} */
  ask(request) {
    const id = ++this.ticket
    const text = JSON.stringify({ ...request, id })
    if (text.length <= PIECE) return this.send(id, text)
    return (this.lastLong = this.lastLong.then(() => this.sendInPieces(id, text)))
  }

  /** @param {number} id @param {string | object} message @returns {Promise<any>} */
  send(id, message) {
    return new Promise((resolve) => {
      this.waiting.set(id, resolve)
      this.model.send_msg(message)
    })
  }

  /** @param {number} id @param {string} text */
  async sendInPieces(id, text) {
    for (let start = 0; ; start += PIECE) {
      const last = start + PIECE >= text.length
      const reply = await this.send(id, { id, text: text.slice(start, start + PIECE), first: start === 0, last })
      if (last || reply.error) return reply
    }
  }
}
