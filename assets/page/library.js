/** What the host tells that never changes: lessons, their articles, the glossary and the contents. Each is asked for once. */

const OF_A_LESSON = ["describe", "article"]

export class Library {
  /** @param {(request: object) => Promise<any>} ask */
  constructor(ask) {
    this.ask = ask
    this.asked = new Map()
    this.arrived = new Map()
  }

  static key = (op, lesson) => (OF_A_LESSON.includes(op) ? `${op}/${lesson}` : op)

  /** @param {string} op @param {string} [lesson] @returns {Promise<any>} rejected with a sentence if there is none */
  load(op, lesson) {
    const key = Library.key(op, lesson)
    const keep = (reply) => {
      if (!reply.error) return this.arrived.set(key, reply).get(key)
      this.asked.delete(key)
      throw new Error(reply.error)
    }
    if (!this.asked.has(key)) this.asked.set(key, this.ask(key === op ? { op } : { op, lesson }).then(keep))
    return this.asked.get(key)
  }

  /** What has been loaded already. */
  peek(op, lesson = undefined) {
    return this.arrived.get(Library.key(op, lesson))
  }

  lesson(name) {
    return this.peek("describe", name)
  }
}
