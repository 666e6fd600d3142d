/** The table that the dialog is working on. It replaces the page's data only once it can be fitted. */

import { only } from "lsqlab/data/roles.js"

/**
 * @typedef {object} Loaded
 * @property {string} key
 * @property {string} name
 * @property {string[]} names
 * @property {import("lsqlab/data/roles.js").Roles} roles
 * @property {Record<string, any>} [upload] the request that reads it again: the file, with the options of viz/data/options.py
 */

const ROLE_NAMES = ["x", "y", "weights", "sigma_x", "sigma_y", "rho"]

export class Draft {
  /** With no `upload`, these are the data that the page was given. @param {Partial<Loaded>} from */
  constructor({ key, name, names, roles = {}, upload }) {
    this.given = upload ? null : key
    this.name = name
    this.names = names
    this.roles = roles
    this.upload = upload ?? { op: "read", name }
    /** The host's name for the table, or null if `upload` has changed since it was read. */
    this.key = upload ? key : null
  }

  /** @returns {Loaded} */
  get loaded() {
    const { key, name, names, roles, upload } = this
    return this.given ? { key: this.given, name, names, roles } : { key, name, names, roles, upload }
  }

  /** Change roles or reading options. Lists add to what was said before. @param {Record<string, any>} changes */
  change(changes) {
    for (const [option, value] of Object.entries(changes)) {
      if (ROLE_NAMES.includes(option)) this.roles = { ...this.roles, [option]: value }
      else this.reread({ ...this.upload, [option]: Array.isArray(value) ? [...(this.upload[option] ?? []), ...value] : value })
      const opposite = { keep: "skip", skip: "keep" }[option]
      if (this.upload[opposite]) this.upload[opposite] = this.upload[opposite].filter((line) => !value.includes(line))
    }
  }

  /** Forget every answer, tick and typed cell. @param {Record<string, any>} [options] */
  restart(options = {}) {
    const { op, name, content } = this.upload
    this.reread({ op, name, content, ...options })
    this.roles = {}
  }

  get changed() {
    return Object.keys(this.upload).some((option) => !["op", "name", "content", "sheet"].includes(option))
  }

  reread(upload) {
    this.upload = upload
    this.key = this.given = null
  }

  /** Ask about the table, first sending it if the host lacks it. @param {(request: any) => Promise<any>} ask */
  async ask(ask, request) {
    const about = (key) => ask({ ...request, data: { key, roles: this.roles } })
    const reply = this.key ? await about(this.key) : { resend: true }
    if (!reply.resend) return reply
    const { upload } = this
    const read = await ask(upload)
    if (read.error || upload !== this.upload) return read
    this.key = read.key
    this.names = read.names
    this.roles = only(this.roles, (name) => read.names.includes(name))
    return about(read.key)
  }
}
