// Finds text that a person could not read: clipped, ellipsised, off screen or covered. Every tab gets this as `unreadable`.
{
  const SLACK = 1.5 // pixels
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : [])
  const nameOf = (element) => [element.localName, ...element.classList].join(".")
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll"
  const opacity = (colour) => Number(/(?:^rgba.*,|\/) ([\d.]+)\)$/.exec(colour)?.[1] ?? 1)
  const isPainted = (element) => opacity(getComputedStyle(element).backgroundColor) > 0.2 // a faint tint hides nothing

  /** The elements that can clip this one. A positioned box escapes those between it and what it is placed in. */
  function holders(element) {
    let escaping = ""
    return lineage(element).filter((each) => {
      const { position, contain, display } = getComputedStyle(each)
      if (display === "contents") return false
      const contains = /strict|layout|paint/.test(contain)
      if (!contains && (escaping === "fixed" || (escaping === "absolute" && position === "static"))) return false
      escaping = each.matches(":modal") ? "fixed" : position
      return each !== document.documentElement && each !== document.body
    })
  }

  /** The letters of a line fill about the middle two thirds of its box. */
  const ink = ({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 6, bottom: bottom - height / 6 })

  /** What keeps one line from being read, as things are scrolled now. */
  function hindrance(element, line) {
    const outside = (box) => line.left < box.left - SLACK || line.right > box.right + SLACK || line.top < box.top - SLACK || line.bottom > box.bottom + SLACK
    for (const holder of holders(element)) {
      const { overflow, contain, textOverflow } = getComputedStyle(holder)
      if ((overflow !== "visible" || /strict|paint/.test(contain)) && outside(holder.getBoundingClientRect()))
        return textOverflow === "ellipsis" ? "ellipsised" : `clipped by ${nameOf(holder)}`
    }
    if (outside({ left: 0, top: 0, right: innerWidth, bottom: innerHeight })) return "off screen"
    for (const across of [0.05, 0.5, 0.95])
      for (const down of [0.15, 0.85]) {
        const stack = document.elementsFromPoint(line.left + across * (line.right - line.left), line.top + down * (line.bottom - line.top))
        const above = stack.slice(0, Math.max(stack.findIndex((each) => each.contains(element)), 0))
        const cover = above.find(isPainted)
        if (cover) return `covered by ${nameOf(cover)}`
      }
  }

  /** Scroll a line towards the middle as a person could: never what hides its overflow, and never the page sideways. */
  function scrollTowards(element, lineNow, page, share) {
    for (const holder of holders(element)) {
      const [{ overflowX, overflowY }, box, line] = [getComputedStyle(holder), holder.getBoundingClientRect(), lineNow()]
      if (scrolls(overflowY)) holder.scrollTop += line.top - box.top - share * box.height
      if (scrolls(overflowX)) holder.scrollLeft += (line.left + line.right - box.left - box.right) / 2
    }
    if (page) scrollBy(0, lineNow().top - share * innerHeight)
  }

  /** Each piece of text that is meant to be seen: its element, its words, and a function that gives its lines' boxes. */
  function* pieces(root) {
    const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, select, textarea")
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
    while (walker.nextNode()) {
      const range = new Range()
      const { parentElement, data } = walker.currentNode
      range.selectNode(walker.currentNode)
      if (data.trim() && shown(parentElement)) yield [parentElement, data, () => [...range.getClientRects()]]
    }
    for (const field of root.querySelectorAll("select, textarea, input[type=text]"))
      if (field.checkVisibility({ visibilityProperty: true })) yield [field, field.selectedOptions?.[0]?.text ?? field.value, () => [field.getBoundingClientRect()]]
  }

  /** A list to choose from draws its own text, so it is compared with one that holds only that text. */
  function isCutShort(select) {
    const copy = select.cloneNode()
    copy.append(new Option(select.selectedOptions[0]?.text))
    copy.style.cssText = "position: absolute; width: auto; max-width: none"
    select.after(copy)
    const short = copy.offsetWidth > select.offsetWidth + SLACK
    copy.remove()
    return short
  }

  /** `scroll` is what the reader may scroll to see a line: "page" for anything, "boxes" for all but the page, or "nothing". */
  window.unreadable = (root, scroll) => {
    const hittable = Object.assign(document.createElement("style"), { textContent: "* { pointer-events: auto !important }" })
    document.head.append(hittable)
    const faults = new Set()
    for (const [element, words, lines] of pieces(root)) {
      const report = (fault) => fault && faults.add(`“${words.trim().slice(0, 40)}” is ${fault}`)
      const scrolled = lineage(element).map((each) => [each, each.scrollLeft, each.scrollTop])
      if (element.matches("select") && isCutShort(element)) report("ellipsised")
      for (const i of lines().keys()) {
        const line = () => ink(lines()[i])
        let fault = line().right - line().left > SLACK && hindrance(element, line())
        for (const share of scroll === "nothing" ? [] : [0.5, 0.75, 0.1]) {
          if (!fault) break
          scrollTowards(element, line, scroll === "page", share)
          fault = hindrance(element, line())
        }
        report(fault)
      }
      for (const [each, left, top] of scrolled) each.scrollTo(left, top)
    }
    hittable.remove()
    return [...faults]
  }
}
