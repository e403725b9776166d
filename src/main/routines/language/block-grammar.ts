// The lines that end with a colon, and govern the indented steps below them.
import { stepPattern } from '../../page/locate/phrases/phrase.ts'
import { Wording } from '../../page/locate/phrases/quoting.ts'
import { checks } from './condition-grammar.ts'
import { element } from './grammar-parts.ts'
import type { BlockStart } from './instruction.ts'
import { nameOf } from './placeholders.ts'
import { table } from './table-grammar.ts'

export const MOST_ROUNDS = 1000
export const BLOCK_WORDS = /^(?:for\s+(?:each|every)|repeat|while|otherwise|else)\b/di
const ROWS = stepPattern('for (?:each|every) (?<noun>row|item)(?: (?:of|in) (?<source>.+?)|(?<clauses>,? .+?))?\\s*:')
const LINKS = stepPattern(
  'for (?:each|every) link(?: (?:like |named |that matches )?(?<words>.+?))??(?:,? on (?:(?<every>every page|all pages)|this page))?\\s*:',
)
const REPEAT = stepPattern(
  '(?:repeat )?(?<goesOn>while|until) (?<condition>.+?)(?:,? at most (?<times>[1-9]\\d{0,8}) times?)?\\s*:',
)
const IF = stepPattern('if (?<condition>.+?)(?:,? then)?\\s*:')
const OTHERWISE = stepPattern('(?:otherwise|else)\\s*:')

function overRows(rest: string): BlockStart {
  const rows = table(Wording.of(rest), { everyPage: true })
  if (rows?.kind !== 'table' || rows.does !== 'read' || rows.groupBy || rows.keepAs || rows.columns.length > 0)
    throw new Error('It does not say which rows. Write For each row of the table "Orders" where "Status" is "Open":')
  return { kind: 'rows', rows }
}

function overLinks(words: Wording | undefined, everyPage: boolean): BlockStart {
  const target = words && element(words.match(/^(?:under|below|in)\s/di) ? Wording.of(`link ${words.text}`) : words)
  if (target && !target.ordinal) return { kind: 'links', target: { ...target, kind: 'link' }, everyPage }
  throw new Error('It does not say which links. Write For each link "Invoice …": or For each link under "Reports":')
}

export function blockStart(wording: Wording): BlockStart | undefined {
  const rows = wording.match(ROWS)
  if (rows) {
    const main = /item/i.test(rows.noun!.text) ? 'the list' : 'the table'
    return overRows(rows.source?.text ?? `${main} ${rows.clauses?.text.replace(/^,/, '') ?? ''}`)
  }
  const links = wording.match(LINKS)
  if (links) return overLinks(links.words, Boolean(links.every))
  const { goesOn, condition, times } = wording.match(REPEAT) ?? wording.match(IF) ?? {}
  const mostTimes = times && Number(times.text)
  if (mostTimes && mostTimes > MOST_ROUNDS) throw new Error('A loop goes round at most 1,000 times.')
  if (goesOn) return { kind: 'repeat', checks: checks(condition!), goesOn: nameOf(goesOn.text) as 'while', mostTimes }
  if (condition) return { kind: 'if', checks: checks(condition) }
  if (wording.match(OTHERWISE)) return { kind: 'otherwise' }
  if (!wording.match(BLOCK_WORDS)) return undefined
  throw new Error(
    'Write a line such as For each row:, Repeat while "More" is there: or Otherwise:, with its colon, and indent its steps below it.',
  )
}
