import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { clip } from '../../../shared/text/strings.ts'
import { stepPattern } from '../../page/locate/phrases/phrase.ts'
import { quote, type Wording } from '../../page/locate/phrases/quoting.ts'
import { element } from './grammar-parts.ts'
import type { Check } from './instruction.ts'
import { condition } from './table-grammar.ts'

const SAYS = stepPattern('the page (?:says|shows|(?<no>does not) (?:say|show)) (?<text>"[^"]*")')
const THERE = stepPattern('(?<target>.+?) is (?<no>not )?(?:there|(?:there )?(?<row>in (?:that|this) (?:row|item)))')
const EMPTY = stepPattern('(?<value>\\{[^{}]+\\}|"[^"]*") is (?<no>not )?empty')
const VALUE = stepPattern(
  '(?:\\{[^{}]+\\}|"[^"]*") (?:is|contains|does not contain) (?:[^",]+|[^",]*"[^"]*"(?: or "[^"]*")*)',
)
const NEXT_CHECK = /(?<="|there|empty|row|item|[\d}])\s+and\s+(?=["{]|the\s|it\s)/gi

function check(wording: Wording, own: ElementQuery | undefined): Check {
  const says = wording.match(SAYS)
  if (says?.text!.value.trim()) return { kind: 'text', text: says.text!.value, isThere: !says.no }
  const there = wording.match(THERE)
  if (there) {
    const target = there.target!.text === 'it' ? own : element(there.target!)
    if (!target) throw new Error('It does not say what must be there. Write If "Sign in" is there, then the step.')
    return { kind: 'element', target: there.row ? { ...target, inThatRow: true } : target, isThere: !there.no }
  }
  const empty = wording.match(EMPTY)
  if (empty) return { kind: 'value', value: empty.value!.value, test: empty.no ? 'is not' : 'is', values: [''] }
  const { column: value, ...test } = wording.match(VALUE) ? condition(wording) : { column: '' }
  // Two fixed texts would compare the same way in every run, so a column's name was surely meant.
  if ('test' in test && value.includes('{')) return { kind: 'value', value, ...test }
  throw new Error(
    `${quote(clip(wording.text, 60))} is not understood. Write a condition such as "Next" is there, the page says "Sold out", {total} is above "100" or {row's Status} is "Open".`,
  )
}

/** `own` is the element that "it" stands for. */
export function checks(wording: Wording, own?: ElementQuery): Check[] {
  return wording.split(NEXT_CHECK).map((each) => check(each, own))
}
