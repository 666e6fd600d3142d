/** The table that a user is working on: a file, and all that was typed and said about it. This module needs no DOM. */

import { pastedRows } from "lsqlab/data/paste.js"
import { cast, renamed, roleOf, roleTitles } from "lsqlab/data/roles.js"
import { t } from "lsqlab/page/say.js"

/**
 * @typedef {object} Loaded
 * @property {string} key
 * @property {string} name
 * @property {string[]} names of the columns, by place
 * @property {import("lsqlab/data/roles.js").Roles} roles
 * @property {Protocol.Request<"read">} [upload] the request that reads it again: the file, with the options of viz/data/options.py
 * @property {number[][]} [points] the figure's points, if they have been moved since
 *
 * @typedef {object} Doubt
 * @property {string} text
 * @property {{code: string, words: string, changes: Record<string, any>}[]} answers
 * @property {number} [line]
 * @property {number | null} [column] the place of the column that it is about
 *
 * @typedef {object} Sheet what viz/protocol/preview.py says of a table
 * @property {{name: string, usable: boolean}[]} columns
 * @property {[number, string[], string][]} rows each row's line, its cells, and a code for why it is not data
 * @property {Record<string, string>} reasons the words for those codes
 * @property {number} count
 * @property {string[]} sheets
 * @property {string} style
 * @property {Doubt | null} [doubt]
 * @property {import("lsqlab/data/roles.js").Roles} [roles] only if the table can be fitted
 * @property {string} [summary]
 * @property {string[]} [notes]
 * @property {number[]} [gaps] the lines that lack a chosen value
 * @property {string} [plot]
 *
 * @typedef {{line: number, cells: string[], reason: string, prose: boolean}} Row
 * @typedef {[number, number, string | number]} Edit a line, a column's place, and typed text or a moved point's value
 */

const OF_ONE_COLUMN = ["missing", "dates", "brackets"]
const PROSE = ["above", "comment"]
const FEWEST_ROWS = 7
const MOST_PASTED = 3000
const MOST_COLUMNS = 500
export const LONGEST_CELL = 199

export class Draft {
  /** With no `upload`, these are the data that the page was given. @param {Partial<Loaded>} from */
  constructor({ key = "", name = "", names = [], roles = {}, upload }) {
    this.given = upload ? null : key
    this.name = name
    this.names = names
    this.roles = roles
    /** @type {Protocol.Request<"read">} */
    this.upload = upload ?? { op: "read", name }
    /** The host's name for the table, or null if it must be read again. */
    this.key = upload ? key : null
    /** A line of a long file to show, besides its ends. */
    this.near = 0
    /** The host's last reading, which may lag behind the edits. @type {Sheet | undefined} */
    this.sheet = undefined
    /** Until a table has had its x and y, the host chooses them. After that, only the user does. */
    this.chosen = Boolean(roles.y)
    /** The column whose role was picked last, and the roles before that. */
    this.picking = undefined
  }

  /** @returns {Loaded} */
  get loaded() {
    const { key, name, names, roles, upload } = this
    return this.given ? { key: this.given, name, names, roles } : { key: key ?? "", name, names, roles, upload }
  }

  get changed() {
    return Object.keys(this.upload).some((option) => !["op", "name", "content", "sheet"].includes(option))
  }

  /** @returns {Edit[]} */
  get edits() {
    return this.upload.edits ?? []
  }

  get width() {
    const { rows = [], columns = [] } = this.sheet ?? {}
    const widths = rows.map(([, cells, reason]) => (PROSE.includes(reason) ? 0 : cells.length))
    return this.edits.reduce((most, [, place]) => Math.max(most, place + 1), Math.max(columns.length, ...widths))
  }

  /** The rows to show: the host's, with whatever was typed or ticked laid over them, and blank ones to type in. @returns {Row[]} */
  get rows() {
    const read = this.sheet?.rows ?? []
    const rows = new Map(
      read.map(([line, cells, reason]) => [line, { line, cells: [...cells], reason, prose: PROSE.includes(reason) }]),
    )
    const last = read.at(-1)?.[0] ?? 0
    const end = Math.max(FEWEST_ROWS, 2 + this.edits.reduce((most, [line]) => Math.max(most, line), last))
    for (let line = last + 1; last && line <= end; line++) rows.set(line, { line, cells: [], reason: "blank", prose: false })
    const rowsAt = (lines) => (lines ?? []).flatMap((line) => rows.get(line) ?? [])
    if (!this.key) for (const row of rowsAt(this.upload.keep)) row.reason = ""
    for (const row of rowsAt(this.upload.skip)) row.reason ||= "skipped"
    const newest = new Map(this.edits.map((edit) => [`${edit[0]} ${edit[1]}`, edit]))
    for (const [line, place, text] of newest.values()) {
      const row = rows.get(line)
      if (row && typeof text === "string") Object.assign(row, { prose: false }).cells[place] = text
    }
    return [...rows.values()]
  }

  /** @param {number} place */
  roleAt(place) {
    return roleOf(this.roles, this.names[place])
  }

  /** Picks in one column replace each other, so the roles that an arrow key passes leave no trace. */
  pickRole(place, role) {
    if (!this.picking || this.picking.place !== place) this.picking = { place, roles: this.roles }
    this.roles = cast(this.picking.roles, this.names[place], role)
  }

  /** Change roles or reading options. Lists add to what was said before. @param {Record<string, any>} changes @param {number | null} place */
  change(changes, place = null) {
    this.picking = undefined
    for (const [option, value] of Object.entries(changes)) {
      const added = (old) => ({ ...old, [option]: Array.isArray(value) ? [...(old?.[option] ?? []), ...value] : value })
      const { upload } = this
      if (option in roleTitles()) this.roles = { ...this.roles, [option]: value }
      else if (place === null || !OF_ONE_COLUMN.includes(option)) this.reread(added(upload))
      else this.reread({ ...upload, by_column: { ...upload.by_column, [place]: added(upload.by_column?.[place]) } })
      const opposite = { keep: "skip", skip: "keep" }[option]
      if (upload[opposite]) this.upload[opposite] = upload[opposite].filter((line) => !value.includes(line))
    }
  }

  /** @param {Doubt} doubt @param {string} code */
  answer({ answers, column }, code) {
    this.change(answers.find((answer) => answer.code === code)?.changes ?? {}, column)
  }

  /** Spread pasted text from one cell. @returns {Edit[] | null} null if it is too much to paste here */
  spread(line, place, text, decimalComma = false) {
    const commas = decimalComma || this.rows.some(({ cells }) => cells.some((cell) => /^\s*[-−]?\d+,\d+\s*$/.test(cell)))
    const edits = pastedRows(text, commas).flatMap((cells, i) =>
      cells.map((cell, j) => /** @type {Edit} */ ([line + i, place + j, cell])),
    )
    const fits = edits.every(([, j, cell]) => j < MOST_COLUMNS && String(cell).length <= LONGEST_CELL)
    return fits && edits.length <= MOST_PASTED ? edits : null
  }

  addColumn() {
    const [line] = this.sheet?.rows.find(([, , reason]) => reason === "heading" || !reason) ?? [1]
    this.change({ edits: [[line, this.width, ""]] })
  }

  /** @param {number} line */
  showLine(line) {
    this.near = line
    this.key = null
  }

  /** Forget every answer, tick and typed cell. @param {Record<string, any>} [options] */
  restart(options = {}) {
    const { op, name, content } = this.upload
    this.reread({ op, name, content, ...options })
    this.roles = {}
    this.chosen = false
    this.picking = undefined
  }

  reread(upload) {
    this.upload = upload
    this.key = this.given = null
  }

  /** Take the host's reading of the table as it now stands. @param {Sheet} sheet */
  accept(sheet) {
    const lacking = this.chosen && (!this.roles.x?.length ? "x" : !this.roles.y ? "y" : "")
    const { columns, rows, reasons, count, sheets, style } = sheet
    const doubt = { text: t`Choose a column for ${lacking}.`, answers: [] }
    this.sheet = lacking ? { columns, rows, reasons, count, sheets, style, doubt } : sheet
    this.roles = this.sheet.roles ?? this.roles
    this.chosen ||= Boolean(this.sheet.roles)
  }

  /** Ask about the table, first sending it if the host lacks it. @param {(request: any) => Promise<any>} ask */
  async ask(ask, request) {
    const about = (key) => ask({ ...request, data: { key, roles: this.roles } })
    const reply = this.key ? await about(this.key) : { resend: true }
    if (!reply.resend) return reply
    const { upload, near } = this
    const read = await ask({ ...upload, near })
    if (read.error) return read
    if (upload !== this.upload || near !== this.near) return this.ask(ask, request)
    // A column keeps its place, and so its role, whatever its heading now says.
    const follow = (roles) => renamed(roles, (name) => read.names[this.names.indexOf(name)])
    this.roles = follow(this.roles)
    if (this.picking) this.picking.roles = follow(this.picking.roles)
    this.key = read.key
    this.names = read.names
    return about(read.key)
  }
}
