// A sign may be written as a word: "fell 3%" is -3%, and a refund of $12 may be shown as -$12.
import { hasSense } from '../../../../shared/lang/answers.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import { clausesOf } from '../clauses.ts'
import type { Sighting } from '../views.ts'

/** A balance is a level and not a movement, so no question about a fee explains its minus away. */
const BALANCE = /\b(?:balance|saldo|solde|kontostand)\b/i

/** 1 if the words say that a value rose, and -1 if they say that it fell. */
function directionOf(words: string): number {
  // "Down from $60" and "up to 5" give a level, and not a change.
  const rest = words.replace(/\b(?:down|up) (?:from|to)\b|\b\w+ (?:to|from) (?=\S*\d)/gi, ' ')
  return Number(hasSense(rest, 'rises') || /[▲↑]/.test(rest)) - Number(hasSense(rest, 'falls') || /[▼↓]/.test(rest))
}

function directionShown({ line, column, value }: Sighting): number {
  const { text, values } = line.cells[column]!
  if (value!.number! < 0) return -1
  if (text[value!.start - 1] === '+') return 1
  return directionOf(clausesOf(text, values).find((clause) => clause.values.includes(value!))?.text ?? '')
}

/** Whether a page that shows the value with the other sign still says what the words say. */
export function meansTheSame(value: Value, words: string, task: string, sighting: Sighting): boolean {
  const { line, column } = sighting
  const label = `${line.header?.cells[column]?.text ?? ''} ${line.cells[0]!.text}`
  if (value.number! > 0) {
    const isInBrackets = value.implies?.includes(sighting.value!.keys[0]!) && directionOf(words) <= 0
    // A statement shows each purchase with a minus, which whoever asks what they spent does not expect.
    const isAskedAsLoss =
      !BALANCE.test(label) &&
      (directionOf(task) < 0 || (/[-−–]/.test(sighting.value!.text) && hasSense(task, 'deducts')))
    return (
      isInBrackets ||
      directionOf(words) < 0 ||
      (directionOf(words) === 0 && (hasSense(words, 'deducts') || isAskedAsLoss))
    )
  }
  return directionShown(sighting) < 0 || (directionShown(sighting) === 0 && /discount|refund/i.test(label))
}

/** Whether the words say that a share rose, and the page that it fell, or the other way round. */
export function goesOtherWay(value: Value, words: string, sighting: Sighting): boolean {
  if (value.kind !== 'number' || !sighting.value || value.number! < 0) return false
  const isSigned = sighting.line.cells[sighting.column]!.text[sighting.value.start - 1] === '+'
  if (value.unit !== '%' && !isSigned) return false
  return (words.includes(`+${value.text}`) ? 1 : directionOf(words)) * directionShown(sighting) < 0
}
