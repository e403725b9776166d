/**
 * Runs in the page, and must stand alone. Gives two functions that say what a person can see, by geometry and style.
 * It shares nothing with Errand's own reading of a page, on purpose.
 */
export function createJudge() {
  const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }
  const SCREEN = { left: 0, top: 0, right: innerWidth, bottom: innerHeight }
  const REACHABLE = { ...EVERYWHERE, left: -scrollX, top: -scrollY }
  const STYLE_CHECKS = { opacityProperty: true, visibilityProperty: true }

  const overlap = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  })
  const hasRoom = ({ left, top, right, bottom }) => right - left > 1 && bottom - top > 1
  const area = (box) => (hasRoom(box) ? (box.right - box.left) * (box.bottom - box.top) : 0)
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host

  function containerOf(element, { position }) {
    if (position === 'fixed') return undefined
    let parent = parentOf(element)
    const holdsAbsolute = (style) => style.position !== 'static' || style.transform !== 'none'
    if (position === 'absolute') while (parent && !holdsAbsolute(getComputedStyle(parent))) parent = parentOf(parent)
    return parent
  }

  /** Where an element's content can be brought into view by scrolling, and where it is on screen now. */
  const limits = new Map()
  function limitsInside(element) {
    if (!element || element === document.body || element === document.documentElement)
      return { reachable: REACHABLE, shown: SCREEN }
    if (limits.has(element)) return limits.get(element)
    const style = getComputedStyle(element)
    let { reachable, shown } = limitsInside(containerOf(element, style))
    const box = element.getBoundingClientRect()
    const axes = [
      [style.overflowX, { left: box.left, right: box.right }, { left: -Infinity, right: Infinity }],
      [style.overflowY, { top: box.top, bottom: box.bottom }, { top: -Infinity, bottom: Infinity }],
    ]
    const isInView = hasRoom(overlap(box, reachable))
    for (const [overflow, edges, open] of ['inline', 'contents'].includes(style.display) ? [] : axes) {
      if (overflow === 'visible') continue
      const band = { ...EVERYWHERE, ...edges }
      shown = overlap(shown, band)
      reachable = /auto|scroll/.test(overflow) && isInView ? { ...reachable, ...open } : overlap(reachable, band)
    }
    if (/^rect\((0px, 0px, 0px, 0px|1px, 1px, 1px, 1px)\)/.test(style.clip) && style.position === 'absolute')
      reachable = shown = { left: 0, top: 0, right: 0, bottom: 0 }
    limits.set(element, { reachable, shown })
    return { reachable, shown }
  }

  /** 'screen', 'page' or undefined. On screen means mostly so, since two engines differ by a few pixels. */
  function placeOf(box, { reachable, shown }) {
    if (!hasRoom(overlap(box, reachable))) return undefined
    return area(overlap(box, shown)) > 0.9 * area(box) ? 'screen' : 'page'
  }

  function placeOfControl(element) {
    // A styled checkbox is a transparent input over a drawing.
    const isStyled = element.matches?.('[type=checkbox], [type=radio], [type=file]')
    const isDrawn = isStyled
      ? element.checkVisibility({ visibilityProperty: true }) && isPainted(parentOf(element))
      : element.checkVisibility?.(STYLE_CHECKS)
    if (!isDrawn || !hasRoom(limitsInside(element).reachable)) return undefined
    return placeOf(element.getBoundingClientRect(), limitsInside(containerOf(element, getComputedStyle(element))))
  }

  function* textNodes(parent) {
    for (const node of (parent.shadowRoot ?? parent).childNodes) {
      if (node.nodeType === Node.TEXT_NODE) yield node
      else if (node.nodeType === Node.ELEMENT_NODE) yield* textNodes(node)
    }
  }

  function isPainted(element) {
    while (getComputedStyle(element).display === 'contents') element = parentOf(element)
    const isFolded = element.matches('details:not([open])')
    return !isFolded && element.checkVisibility(STYLE_CHECKS) && getComputedStyle(element).color !== 'rgba(0, 0, 0, 0)'
  }

  /** A word has several pieces where markup splits it, as in `<b>S</b>ave`. */
  function words() {
    const found = []
    const range = document.createRange()
    let previous
    for (const node of textNodes(document.body)) {
      const matches = [...node.data.matchAll(/[\p{L}\p{N}]+/gu)]
      const element = parentOf(node)
      if (matches.length === 0 || !isPainted(element)) continue
      for (const { 0: text, index } of matches) {
        range.setStart(node, index)
        range.setEnd(node, index + text.length)
        const box = range.getBoundingClientRect()
        const place = placeOf(box, limitsInside(element))
        if (!place) continue
        const touches =
          index === 0 &&
          Math.abs(previous?.right - box.left) < 1 &&
          box.top < previous.bottom &&
          previous.top < box.bottom
        if (touches) found.at(-1).pieces.push(text)
        else found.push({ pieces: [text], place, within: element.localName })
        previous = box
      }
    }
    return found
  }

  return { placeOfControl, words }
}
