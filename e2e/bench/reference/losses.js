// Compares a snapshot's text with the reference. Each thing in the snapshot accounts for one thing on the page at most.
import { errandControls } from '../tools/errand.js'

const OWN_LINES = /^(v\d+ "|(above|below|more|note): ).*$/gm
const OWN_MARKS = /@\d+( \[[\w-]+\])?|^(main|nav|dialog|covered|aside|footer|frame):/gm
const ESCAPED_SPACE = /\\[\\nt]/g
const NAME_OR_VALUE = /(?<=@\d+ (?:\[[\w-]+\] )?|= )"(?:[^"\\\n]|\\.)*"/g
/** Errand's word for a native element, where it differs from the accessibility tree's role. */
const NATIVE_ROLES = { select: /^<select/, file: /^<input[^>]* type="file"/ }

/** Icon fonts put private characters in names. */
const comparable = (/** @type {string} */ name) =>
  name
    .replace(/[\s\p{Co}\p{Cf}]/gu, '')
    .replaceAll('＠', '@')
    .toLowerCase()

const hasRole = (control, role) => role === control.role.toLowerCase() || NATIVE_ROLES[role]?.test(control.html)

/** A long name may be clipped, and an older engine ends a file field's name with its value. */
const isFormOf = (name, ref) =>
  ref.name.endsWith('…') ? name.startsWith(ref.name.slice(0, -1)) : ref.role === 'file' && ref.name.startsWith(name)

class Bag {
  counts = new Map()

  /** @param {string[]} items */
  constructor(items) {
    for (const item of items) this.counts.set(item, (this.counts.get(item) ?? 0) + 1)
  }

  /** @param {string} item */
  take(item) {
    const count = this.counts.get(item)
    if (count) this.counts.set(item, count - 1)
    return Boolean(count)
  }
}

/**
 * A control is kept if a ref has its name. One with no name needs a ref of its role.
 * @param {import('./reference.js').VisibleControl[]} controls
 * @param {string} snapshot
 */
export function lostControls(controls, snapshot) {
  const offered = errandControls(snapshot).map(({ role, name }) => ({ role, name: comparable(name) }))
  const wanted = controls.map((control) => ({ control, name: comparable(control.name) }))

  const names = new Bag(offered.map(({ name }) => name))
  const unmatched = wanted.filter(({ name }) => !name || !names.take(name))
  const spare = offered.filter(({ name }) => names.take(name))
  const takeSpare = ({ control, name }) => {
    const index = spare.findIndex((ref) => (name ? isFormOf(name, ref) : hasRole(control, ref.role)))
    return index >= 0 && spare.splice(index, 1).length > 0
  }
  // A native option is chosen by its text, so it needs no ref of its own.
  const selects = comparable(
    snapshot
      .match(/\[select\][^@\n]*/g)
      ?.join()
      .replace(/ = ".*?"/g, '') ?? '',
  )
  const isListed = ({ control, name }) => control.html.startsWith('<option') && selects.includes(name)
  return unmatched.filter((each) => !isListed(each) && !takeSpare(each)).map(({ control }) => control)
}

/**
 * @param {import('./reference.js').VisibleWord[]} words
 * @param {string} snapshot
 */
export function lostWords(words, snapshot) {
  const unescaped = snapshot.replace(NAME_OR_VALUE, (text) => text.replace(ESCAPED_SPACE, ' '))
  const pageText = unescaped.replace(OWN_LINES, '').replace(OWN_MARKS, ' ').toLowerCase()
  const bag = new Bag(pageText.match(/[\p{L}\p{N}]+/gu) ?? [])
  const take = (/** @type {string} */ word) => bag.take(word.toLowerCase())
  return words.filter(({ pieces }) => !take(pieces.join(''))).filter(({ pieces }) => !pieces.every(take))
}
