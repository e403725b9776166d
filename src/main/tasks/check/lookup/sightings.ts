import { negated } from '../../../../shared/text/values/numbers.ts'
import { isCurrency, isSameUnit, periodsIn, unitsIn } from '../../../../shared/text/values/units.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import { phraseOf } from '../../../../shared/text/words.ts'
import type { Claim } from '../claims.ts'
import type { Cell, SeenLine, Sighting, View } from '../views.ts'

export function meaningsOf({ keys, implies = [], parts = [], quantity }: Value): string[] {
  return [...keys, ...implies, ...(quantity ? [quantity] : []), ...parts.flatMap((part) => part.keys)]
}

function isSameMeaning(claimed: Value, shown: Value): boolean {
  // 03/04 and 04/03 could each be either day, but they are not the same one.
  if (claimed.kind === 'date' && claimed.keys.length > 1 && shown.keys.length > 1)
    return claimed.keys[0] === shown.keys[0]
  const meanings = meaningsOf(shown)
  return claimed.keys.some((key) => meanings.includes(key))
}

/** Whether two values mean the same. They do not if each names a different unit or period. */
export function agrees(claimed: Value, shown: Value): boolean {
  if (claimed.quantity && claimed.quantity === shown.quantity) return true
  if (claimed.period && shown.period && claimed.period !== shown.period) return false
  return isSameMeaning(claimed, shown) && (!claimed.unit || !shown.unit || isSameUnit(claimed.unit, shown.unit))
}

const NEGATED = / (?:not|no|non|never|nicht|kein|pas) $/

/** Whether a phrase holds another without negating it: "not paid" does not say "paid". */
function says(phrase: string, part: string): boolean {
  for (let at = phrase.indexOf(part); at >= 0; at = phrase.indexOf(part, at + 1))
    if (!NEGATED.test(phrase.slice(Math.max(0, at - 7), at + 1))) return true
  return false
}

/** A number that stands bare takes its unit from its column, its row's label or its page. */
function hasUnit(unit: string, { line, column, value }: Sighting): boolean {
  if (value!.unit) return true
  if (value!.kind !== 'number') return false
  const label = column > 0 ? (/\(.*\)|,.*/.exec(line.cells[0]!.text)?.[0] ?? '') : ''
  const ofColumn = [line.header?.cells[column]?.text ?? '', label].map(unitsIn).find(({ length }) => length > 0) ?? []
  if (ofColumn.length > 0) return ofColumn.some((each) => isSameUnit(each, unit))
  if (!isCurrency(unit)) return unit !== '%' || line.cells.some(({ text }) => /percent|%(?<!\d ?%)/i.test(text))
  const { currencies, lines } = line.view
  if (currencies.length > 0) return currencies.some((each) => isSameUnit(each, unit))
  const isOther = ({ unit: other }: Value): boolean => isCurrency(other) && !isSameUnit(other, unit)
  return value!.decimals === 2 && !lines.some(({ cells }) => cells.some(({ values }) => values.some(isOther)))
}

function hasPeriod({ period }: Value, { line, column, value }: Sighting): boolean {
  const labels = [
    line.header?.cells[column]?.text ?? '',
    line.cells.length === 2 && column === 1 ? line.cells[0]!.text : '',
  ]
  const named = period && !value!.period ? labels.flatMap(periodsIn) : []
  return named.length === 0 || named.includes(period!)
}

function keysOf({ keys, quantity }: Value): string[] {
  return quantity ? [...keys, quantity] : keys
}

/** The column of a page's table that has the same name as the claim's. A link's address is not in its column. */
export function columnNamed({ column, values }: Claim, { header }: SeenLine): number | undefined {
  if (!column || !header || values[0]?.kind === 'address') return undefined
  const name = phraseOf(column)
  const named = header.cells.filter(({ phrase }) => phrase === name)
  return named.length === 1 && name.trim() ? header.cells.indexOf(named[0]!) : undefined
}

function holdsPhrase({ phrase, values }: Claim, cell: Cell): boolean {
  const isAmount = ({ kind }: Value): boolean => kind === 'number'
  return (
    says(cell.phrase, phrase!) &&
    values.filter(isAmount).every((value) => cell.values.some((shown) => agrees(value, shown)))
  )
}

/** Finds claims in what the pages showed. It indexes only what the claims ask about. */
export class Sightings {
  private readonly byKey = new Map<string, Sighting[]>()
  private readonly answers = new Map<string, Sighting[]>()

  constructor(views: View[], claims: Claim[]) {
    const register = ({ phrase, values, pieces }: Claim): void => {
      for (const key of phrase
        ? phrase.trim().split(' ')
        : [values[0]!, negated(values[0]!) ?? []].flat().flatMap(keysOf))
        this.byKey.set(key, [])
      pieces?.forEach(register)
    }
    claims.forEach(register)
    const hasWords = [...this.byKey.keys()].some((key) => !key.includes(':'))
    for (const line of views.toReversed().flatMap(({ lines }) => lines)) {
      for (const [column, { phrase, values }] of line.cells.entries()) {
        for (const value of values)
          for (const key of meaningsOf(value)) this.byKey.get(key)?.push({ line, column, value })
        if (hasWords) for (const word of phrase.split(' ')) this.byKey.get(word)?.push({ line, column })
      }
    }
  }

  /** Everywhere that the claim was seen, with the latest step first. */
  of(claim: Claim): Sighting[] {
    const question = `${claim.column}\n${claim.text}\n${claim.values[0]?.keys[0]}`
    const answer =
      this.answers.get(question) ??
      this.find(claim).filter(({ line, column }) => (columnNamed(claim, line) ?? column) === column)
    this.answers.set(question, answer)
    return answer
  }

  /** A note for a value that a page showed only with another unit or sign. */
  nearMiss({ phrase, values: [value] }: Claim): string | undefined {
    if (phrase) return undefined
    const keys = [value!.keys[0]!, negated(value!)?.keys[0] ?? '']
    const other = keys.flatMap((key) => this.byKey.get(key) ?? []).find((each) => each.value!.unit)?.value
    if (!other || agrees(value!, other)) return undefined
    const sign = other.number! < 0 && !/[-−–]/.test(other.text) ? ' as a negative amount' : ''
    return `The page showed ${other.text}${other.period ? ` for each ${other.period}` : ''}${sign}.`
  }

  private find(claim: Claim): Sighting[] {
    if (claim.phrase) {
      const lists = claim.phrase
        .trim()
        .split(' ')
        .map((word) => this.byKey.get(word)!)
      const rarest = lists.reduce((a, b) => (b.length < a.length ? b : a))
      return rarest.filter(({ line, column }) => holdsPhrase(claim, line.cells[column]!))
    }
    const value = claim.values[0]!
    return keysOf(value)
      .flatMap((key) => this.byKey.get(key)!)
      .filter(
        (each) => agrees(value, each.value!) && (!value.unit || hasUnit(value.unit, each)) && hasPeriod(value, each),
      )
  }
}
