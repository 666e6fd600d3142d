/** What the host tells that never changes: lessons, their articles, the glossary and the contents. Each is asked for once. */

/** @typedef {keyof Protocol.Descriptions} Op */

const OF_A_LESSON = ["describe", "article"]
const keyOf = (op, lesson) => (OF_A_LESSON.includes(op) ? `${op}/${lesson}` : op)

class NotLoaded extends Error {
  name = "NotLoaded"
}

export class Library {
  /** @param {Protocol.Ask} ask */
  constructor(ask) {
    this.ask = ask
    this.asked = new Map()
    this.arrived = new Map()
  }

  /** @template {Op} O @param {O} op @param {string} [lesson] @returns {Promise<Protocol.Descriptions[O]>} rejected with a sentence if there is none */
  load(op, lesson) {
    const key = keyOf(op, lesson)
    const keep = (reply) => {
      if (!reply.error) return this.arrived.set(key, reply).get(key)
      this.asked.delete(key)
      throw new Error(reply.error)
    }
    const request = /** @type {Protocol.Request<Op>} */ (key === op ? { op } : { op, lesson })
    if (!this.asked.has(key)) this.asked.set(key, this.ask(request).then(keep))
    return this.asked.get(key)
  }

  /** What has been loaded already. @template {Op} O @param {O} op @param {string} [lesson] @returns {Protocol.Descriptions[O] | undefined} */
  peek(op, lesson) {
    return this.arrived.get(keyOf(op, lesson))
  }

  /** As `peek`, but it throws for what is not loaded. @template {Op} O @param {O} op @param {string} [lesson] */
  get(op, lesson) {
    const found = this.peek(op, lesson)
    if (!found) throw new NotLoaded(keyOf(op, lesson), { cause: [op, lesson] })
    return found
  }

  /** @param {string} name */
  lesson(name) {
    return this.get("describe", name)
  }

  /** Call `work`. Whenever it lacks a description, load that and call it again. @template T @param {() => T} work @returns {Promise<T>} */
  async loading(work) {
    try {
      return work()
    } catch (error) {
      if (error.name !== "NotLoaded") throw error
      await this.load(error.cause[0], error.cause[1])
      return this.loading(work)
    }
  }
}
