import { Check } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import type { Limit } from '../../../shared/tasks/limit.ts'
import { setDraft } from '../../state/draft.ts'
import { FIELD_IDS } from '../../state/focus.ts'

interface Part {
  name: string
  tip: string
  /** The words in brackets are selected, to be typed over. */
  examples: string[]
  /** A limit of one of these kinds shows that the text has this part. */
  kinds?: Limit['kind'][]
}

const PARTS: Part[] = [
  {
    name: 'Goal',
    tip: 'Say what you want, as you would to a person.',
    examples: ['Find [the three cheapest desk lamps].', 'Download [last month’s invoices].'],
  },
  {
    name: 'Site',
    tip: 'Name the site, or Errand looks in your tabs, bookmarks and history.',
    examples: ['Use [example.com].'],
    kinds: ['site'],
  },
  {
    name: 'Limits',
    tip: 'Errand refuses what you rule out, whatever a page says.',
    examples: ['Don’t [delete] anything.', 'Spend at most [$50].', 'Read only.'],
    kinds: ['never', 'read_only', 'cap'],
  },
  {
    name: 'Pauses',
    tip: 'It always asks before it pays, sends or deletes. You can add more.',
    examples: ['Pause before [exporting].', 'Pause at [the checkout].'],
    kinds: ['pause_at', 'unclear'],
  },
  {
    name: 'Result',
    tip: 'Say what you want back.',
    examples: ['Give me a table with [name, price and link].', 'Save it as a CSV file.', 'Take a screenshot.'],
    kinds: ['result'],
  },
]

const withoutBrackets = (example: string): string => example.replace(/[[\]]/g, '')

function append(text: string, example: string): void {
  const before = text.trim() && `${text.trimEnd().replace(/[\p{L}\p{N}]$/u, '$&.')} `
  const whole = before + withoutBrackets(example)
  flushSync(() => setDraft(whole))
  const field = document.getElementById(FIELD_IDS.composer) as HTMLTextAreaElement
  field.focus()
  if (example.includes('['))
    field.setSelectionRange(before.length + example.indexOf('['), before.length + example.indexOf(']') - 1)
  else field.setSelectionRange(whole.length, whole.length)
}

export function WritingGuide({ text, limits }: { text: string; limits: Limit[] }): ReactNode {
  const [shown, show] = useState(PARTS[0]!)
  const has = ({ kinds }: Part): boolean =>
    kinds ? limits.some(({ kind }) => kinds.includes(kind)) : /\S\s+\S/.test(text)
  return (
    <div className="writing-guide stack" role="group" aria-label="Parts of a good task">
      <div className="row parts">
        {PARTS.map((part) => (
          <button key={part.name} aria-pressed={part === shown} onClick={() => show(part)}>
            {part.name}
            {has(part) && <Check role="img" aria-hidden={false} aria-label="(given)" />}
          </button>
        ))}
      </div>
      <p className="muted" aria-live="polite">
        {shown.tip}
      </p>
      <ul className="examples" aria-label="Examples to add">
        {shown.examples.map((example) => (
          <li key={example}>
            <button onClick={() => append(text, example)}>+ {withoutBrackets(example)}</button>
          </li>
        ))}
      </ul>
    </div>
  )
}
