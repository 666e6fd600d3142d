/**
 * Puts English into the page's language, wording and notation, from viz/wording/overlay.py.
 * A phrase is known by its English, where {0} or {name} stands for a value. One with no entry stays English.
 */

const PLACEHOLDER = /\{\w+\}/g
/** As in viz/wording/extract.py. */
const SENTENCE_END = /(?<=[.?!])\s+(?![^“]*”)/
const QUOTED = /(?<=“)[^”]+(?=”)|(?<!\w)'[^']*'/
const ASIDE = 0xe100
/** A pattern with fewer letters than this, such as "{0} to {1}", fits too many sentences to be trusted with words. */
const SURE_LETTERS = 12
const MOST_REMEMBERED = 2000
const LONGEST = 600

const literally = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")

/** @type {Map<string, string>} */
let phrases = new Map()
/** @type {Record<string, string>} */
let symbols = {}
/** @type {RegExp | undefined} */
let anySymbol
/** @type {{fits: RegExp, names: string[], sure: boolean, text: string}[] | undefined} */
let patterns
/** @type {Map<string, string>} */
const remembered = new Map()

/** @param {Protocol.Wording} wording */
export function useWording(wording) {
  phrases = new Map(Object.entries(wording.phrases))
  symbols = wording.symbols
  const longestFirst = Object.keys(symbols).sort((a, b) => b.length - a.length)
  anySymbol = longestFirst.length ? new RegExp(`(?:${longestFirst.map(literally).join("|")})(?![a-z])`, "g") : undefined
  patterns = undefined
  remembered.clear()
}

/** As `Notation.text` in viz/wording/notation.py. */
const notated = (text) => (anySymbol ? text.replace(anySymbol, (symbol) => symbols[symbol]) : text)

/** The tag for the page's own words. `lsqlab words` lists every template that has it. @param {TemplateStringsArray} parts */
export function t(parts, ...values) {
  const english = parts.reduce((text, part, i) => `${text}{${i - 1}}${part}`)
  return notated(phrases.get(english) ?? english).replace(/\{(\d+)\}/g, (_, i) => values[i])
}

/** Numbers, names and lists of them are values. Two words in a row are English, unless they are the user's. */
const isValue = (text, own) => !/[a-z] +(?:[a-z]{2}|“)/i.test(own.reduce((rest, name) => rest.replaceAll(name, ""), text))

/** The most telling come first. A phrase that opens with a space, comma, colon or semicolon may follow anything. */
function makePatterns() {
  const letters = (english) => english.replace(PLACEHOLDER, "").replace(/[^a-z]/gi, "").length
  return [...phrases]
    .map((pair) => (/^[,:;]? /.test(pair[0]) ? pair.map((text) => `{before}${text}`) : pair))
    .filter(([english]) => english.match(PLACEHOLDER))
    .sort(([a], [b]) => letters(b) - letters(a) || b.length - a.length)
    .map(([english, text]) => ({
      fits: new RegExp(`^${english.split(PLACEHOLDER).map(literally).join("(.*?)")}$`),
      names: english.match(PLACEHOLDER) ?? [],
      sure: letters(english) >= SURE_LETTERS,
      text,
    }))
}

/**
 * Python has put the values in already, so they are found again. They may be phrases too.
 * @param {string} english @param {string[]} own @returns {string | undefined}
 */
function translated(english, own) {
  if (own.includes(english) || !/[a-z]{2}/i.test(english)) return english
  if (phrases.has(english)) return phrases.get(english)
  if (english.length > LONGEST) return undefined
  let partly
  for (const { fits, names, sure, text } of (patterns ??= makePatterns())) {
    const found = english.match(fits)?.slice(1)
    if (!found) continue
    const values = found.map((value) => translated(value, own) ?? (isValue(value, own) ? value : undefined))
    const filled = text.replace(PLACEHOLDER, (name) => values[names.indexOf(name)] ?? found[names.indexOf(name)])
    if (!values.includes(undefined)) return filled
    if (sure) partly ??= filled
  }
  const opening = english.endsWith(".") && translated(english.slice(0, -1), own)
  return opening ? `${opening}.` : partly
}

/** What stands in quotation marks, and a name with a symbol in it, is the user's. It is set aside meanwhile. */
function sentenceSaid(english, own) {
  if (phrases.has(english) && !own.includes(english)) return notated(phrases.get(english))
  const names = own.filter((name) => notated(name) !== name)
  const aside = []
  const rest = english.replace(new RegExp([QUOTED.source, ...names.map(literally)].join("|"), "g"), (text) =>
    String.fromCharCode(ASIDE + aside.push(text) - 1),
  )
  return notated(translated(rest, own) ?? rest).replace(/[\ue100-\uf8ff]/g, (mark) => aside[mark.charCodeAt(0) - ASIDE] ?? mark)
}

/** Words that Python has put together. @param {string} english @param {string[]} [own] the user's names, which stay */
export function say(english, own = []) {
  if (!english || !(phrases.size || anySymbol) || /^[-+.\de]*$/.test(english)) return english
  const key = [english, ...own].join("\n")
  if (remembered.size > MOST_REMEMBERED) remembered.clear()
  if (!remembered.has(key)) {
    const sentences = phrases.has(english) ? [english] : english.split(SENTENCE_END)
    remembered.set(key, sentences.map((each) => sentenceSaid(each, own)).join(" "))
  }
  return /** @type {string} */ (remembered.get(key))
}

/** A host's reply with its words said. It is a copy, since tables are shared. @param {any} reply @param {string[]} [names] of the user's columns */
export function sayReply(reply, names = []) {
  if (!phrases.size && !anySymbol) return reply
  const own = reply.columns?.map(({ name }) => name) ?? (!reply.frame || reply.preset === "data" ? names : [])
  const said = (text) => say(text, reply.control ? [reply.control] : own)
  const each = (object, change) => Object.fromEntries(Object.entries(object).map(change))
  const axis = (old) => ({ ...old, title: said(old.title), ticks: old.ticks?.map(([at, text]) => [at, said(text)]) ?? null })
  const { scene, frame, doubt, notes, reasons } = reply
  const copy = { ...reply }
  for (const key of ["error", "source", "summary"]) if (typeof reply[key] === "string") copy[key] = said(reply[key])
  if (notes) copy.notes = notes.map(said)
  if (reasons) copy.reasons = each(reasons, ([code, words]) => [code, say(words)])
  if (doubt)
    copy.doubt = { ...doubt, text: said(doubt.text), answers: doubt.answers.map((one) => ({ ...one, words: say(one.words) })) }
  if (scene)
    copy.scene = { ...scene, panes: each(scene.panes, ([name, pane]) => [name, { ...pane, x: axis(pane.x), y: axis(pane.y) }]) }
  if (frame)
    copy.frame = {
      ...frame,
      status: said(frame.status),
      readouts: each(frame.readouts, ([name, text]) => [name, said(text)]),
      landmarks: each(frame.landmarks, ([name, marked]) => [name, each(marked, ([label, value]) => [said(label), value])]),
    }
  return copy
}
