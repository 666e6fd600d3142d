/** Keeps a draft, the host's reading of it and the page's figure in step. This module needs no DOM. */

import { Draft } from "lsqlab/data/draft.js"
import { t } from "lsqlab/page/say.js"

/** @typedef {import("lsqlab/data/draft.js").Loaded} Loaded */

/** A table with no file behind it has no name in `upload`, so its report's Python carries the numbers. @type {{name: string, upload: Protocol.Request<"read">}} */
export const BLANK = {
  get name() {
    return t`typed points`
  },
  upload: { op: "read", name: "", content: btoa("x,y\n"), edits: [] },
}

export class Editor {
  /** From the first `open` on. @type {Draft} */
  draft

  /**
   * @param {object} page
   * @param {Protocol.Ask} page.ask
   * @param {() => Loaded | null} page.loaded the figure's data
   * @param {(loaded: Loaded) => Promise<any>} page.use give the figure these data
   * @param {(error?: string) => void} page.replied the host has read the draft as it now stands, or refused it
   * @param {{get: () => any, set: (value: any) => void}} page.storage outlasts a reload
   */
  constructor(page) {
    this.page = page
    /** Changes that the figure does not have yet, as the host has not answered or they cannot be fitted. */
    this.pending = page.storage.get()
    this.turn = 0
    this.queue = Promise.resolve()
  }

  /** Go on from where the user left off: the pending changes, or else the figure's table. */
  open() {
    const loaded = this.page.loaded()
    const resumed = Boolean(this.pending) && this.pending.base === (loaded?.key ?? null)
    if (!resumed) {
      this.keep(null)
      this.draft = new Draft(loaded ?? BLANK)
    } else if (!this.draft) {
      const { draft } = this.pending
      const upload = draft.upload && { content: loaded?.upload?.content, ...draft.upload }
      this.draft = Object.assign(new Draft({ ...draft, upload }), { key: null })
    }
    const { draft } = this
    if (loaded?.points && draft.upload.content === loaded.upload?.content)
      this.enqueue(async () => {
        const { changes } = await new Draft(loaded).ask(this.page.ask, { op: "points", points: loaded.points })
        const { edits, skip } = changes ?? {}
        // What was typed since is newer than the moves.
        const later = draft.edits.slice(loaded.upload?.edits?.length ?? 0)
        if (edits?.length) draft.change({ edits: [...edits, ...later.filter(([, , text]) => typeof text === "string")] })
        if (skip?.length) draft.change({ skip })
      })
    return this.read(draft, resumed)
  }

  /** Drop the pending changes, for the figure's own table. */
  revert() {
    this.keep(null)
    return this.open()
  }

  /** Begin on another table. It replaces the draft only once the host has read it. @param {Partial<Loaded>} table */
  load(table) {
    return this.read(new Draft(table), true)
  }

  /** @param {(draft: Draft) => void} act */
  edit(act) {
    act(this.draft)
    this.keep(this.draft)
    return this.read(this.draft, true)
  }

  /** @param {number} line */
  showLine(line) {
    this.draft.showLine(line)
    return this.read(this.draft, Boolean(this.pending))
  }

  /** Ask how a draft reads, for its newest state only. @param {Draft} draft @param {boolean} apply to the figure */
  read(draft, apply) {
    const turn = ++this.turn
    return this.enqueue(async () => {
      const reply = turn === this.turn && (await draft.ask(this.page.ask, { op: "grid" }))
      if (turn !== this.turn) return
      if (!reply.error) {
        draft.accept(reply)
        if (draft !== this.draft) this.keep(null)
        this.draft = draft
        if (apply && draft.sheet?.roles) {
          await this.page.use(draft.loaded)
          this.keep(turn === this.turn ? null : this.pending && this.draft)
        }
      }
      if (turn === this.turn) this.page.replied(reply.error)
    })
  }

  /** One request at a time. @param {() => Promise<void>} work */
  enqueue(work) {
    return (this.queue = this.queue.then(work, work))
  }

  /** Note the pending changes, without the file if the page already keeps it. @param {Draft | null} draft */
  keep(draft) {
    const loaded = this.page.loaded()
    const kept = draft?.loaded
    if (kept?.upload && kept.upload.content === loaded?.upload?.content) {
      kept.upload = { ...kept.upload }
      delete kept.upload.content
    }
    this.pending = kept && { base: loaded?.key ?? null, draft: kept }
    this.page.storage.set(this.pending ?? null)
  }
}
