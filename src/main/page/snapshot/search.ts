import type { Part } from '../../../inpage/types.ts'
import { controlsOf, isControl, textIn, wordsOf } from '../../../shared/results/lines.ts'
import { foldInPlace, searchable } from '../../../shared/text/words.ts'
import type { PageLine } from './reading.ts'

const CONTEXT_CHARACTERS = 100

function textOf(part: Part): string {
  return isControl(part) ? `${part.name} ${part.shows ?? ''} ${part.value ?? ''} ${part.hint ?? ''}` : textIn(part)
}

/** Cuts a long line of prose or links down to what is around the match. */
function around(line: PageLine, word: string): PageLine {
  const at = line.parts.findIndex((part) => searchable(textOf(part)).includes(word))
  if (line.kind === 'row' || at < 0 || wordsOf(line).length < CONTEXT_CHARACTERS * 2.5) return line
  const first = Math.max(0, at - 2)
  const parts = line.parts.slice(first, at + 3).map((part, index) => {
    if (typeof part !== 'string' || part.length < CONTEXT_CHARACTERS * 1.5) return part
    const middle = first + index === at ? foldInPlace(part).indexOf(word) : first + index < at ? part.length : 0
    const [start, end] = [Math.max(0, middle - CONTEXT_CHARACTERS), Math.max(0, middle) + CONTEXT_CHARACTERS]
    return `${start > 0 ? '…' : ''}${part.slice(start, end)}${end < part.length ? '…' : ''}`
  })
  return { ...line, parts }
}

/** The lines that hold `text`, or failing that all of its words, each with its heading or table header. */
export function search(lines: PageLine[], text: string): { matches: number; lines: PageLine[] } {
  const phrase = searchable(text).trim()
  const words = phrase.split(' ')
  const folded = lines.map((line) => searchable(wordsOf(line)))
  const hasPhrase = folded.some((each) => each.includes(phrase))
  const isMatch = (index: number): boolean =>
    (hasPhrase ? [phrase] : words).every((word) => folded[index]!.includes(word))

  const shown = new Set<number>()
  let [matches, heading, tableHeader] = [0, -1, -1]
  for (const [index, line] of lines.entries()) {
    if (line.heading) heading = index
    if (line.kind !== 'row') tableHeader = -1
    else if (tableHeader < 0) tableHeader = index
    if (!isMatch(index)) continue
    matches++
    for (const each of [line.kind === 'nav' ? -1 : heading, tableHeader, index]) if (each >= 0) shown.add(each)
    // A label or a title is usually followed by its value or its control.
    const next = lines[index + 1]
    const isLabel = line.kind !== 'row' && controlsOf(line).length === 0 && folded[index]!.length < 60
    if (isLabel && next && !next.heading) shown.add(index + 1)
  }
  return { matches, lines: [...shown].toSorted((a, b) => a - b).map((index) => around(lines[index]!, words[0]!)) }
}
