// Decides whether a page showed a value as what the answer says it is. It objects only when the answer's words fit
// another place of the page better, so an answer in other words is left alone.
import { hasSense } from '../../../../shared/lang/answers.ts'
import { clip } from '../../../../shared/text/strings.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import type { Cell, Sighting } from '../views.ts'
import { labelTerm } from '../clauses.ts'
import { labelledBeside, otherFields, otherLabels, otherRecords, placeOf, sortOf, type Place } from './places.ts'
import { agrees } from './sightings.ts'
import type { Scope } from './subjects.ts'

type Lead = 'own' | 'rival' | undefined

const FULL_NAME = /^\p{Lu}[\p{Ll}.]+(?: \p{Lu}[\p{L}'’-]+){1,2}$/u
const OLD = 'The page shows this struck out, so it no longer holds.'

const cellAt = ({ line, column }: Sighting): Cell => line.cells[column]!

export function shownInstead(text: string): string {
  return `The page shows this for something else, and “${clip(text, 60)}” for what is named here.`
}

function holds({ values, phrase }: Scope, place: Place): boolean {
  const { value } = place
  if (!value) return phrase.includes(cellAt(place).phrase)
  const isOpposite = ({ number }: Value): boolean => number !== undefined && number === -value.number!
  return values.some((each) => each.kind === value.kind && (agrees(each, value) || isOpposite(each)))
}

/** Which of two places the scope speaks of, by the terms that only one of them has. */
function leadIn({ terms }: Scope, own: string[], rival: string[], isLoose = false): Lead {
  const only = (these: string[], those: string[]): string[] =>
    [...new Set(these)].filter((term) => !those.includes(term))
  const met = (some: string[]): number => some.filter((term) => terms.has(term)).length
  const [ownOnly, rivalOnly] = [only(own, rival), only(rival, own)]
  const [forOwn, forRival] = [met(ownOnly), met(rivalOnly)]
  if (forOwn > 0) return forRival > forOwn + 1 ? 'rival' : 'own'
  // A sentence of the page shares a word with the answer by chance.
  if (forRival > 0) return !isLoose || forRival > 1 || rivalOnly.length === 1 ? 'rival' : undefined
  // "Pro" is all of one name, and only a part of "Pro Max".
  return !isLoose && rivalOnly.length === 0 && ownOnly.length > 0 && rival.length > 0 && met(rival) === rival.length
    ? 'rival'
    : undefined
}

export class Attribution {
  /** `whole` is all of the answer. */
  constructor(
    private readonly scopes: Scope[],
    private readonly whole: Scope,
  ) {}

  /** Why no sighting backs the value, if none does. */
  objectionToAll(sightings: Sighting[]): string | undefined {
    return this.firstBacking(sightings) ? undefined : this.objectionTo(sightings[0]!)
  }

  firstBacking(sightings: Sighting[]): Sighting | undefined {
    const keyOf = ({ line, column, value }: Sighting): string =>
      `${line.view.page.url} ${column} ${value?.start} ${line.text}`
    // A step that showed only a part of the page has nothing to tell the line from, so the fullest view speaks for it.
    const fullest = new Map<string, Sighting>()
    const size = ({ line }: Sighting): number => line.view.lines.length
    for (const each of sightings)
      fullest.set(keyOf(each), size(fullest.get(keyOf(each)) ?? each) > size(each) ? fullest.get(keyOf(each))! : each)
    return sightings.find((each) => {
      const best = fullest.get(keyOf(each))!
      return !this.objectionTo(best.line.view === each.line.view ? each : best)
    })
  }

  /** Why the sighting does not back the value, if it does not. A cell of the answer has its row checked elsewhere. */
  objectionTo(sighting: Sighting, isCell = false): string | undefined {
    const place = placeOf(sighting)
    if (!place || this.scopes.length === 0) return undefined
    if (this.isOutdated(place, isCell)) return OLD
    // The rest of the sentence is not about what it is compared with.
    if (place.isName && this.scopes[0]!.isComparison) return undefined
    const differs = (other: Place): boolean =>
      place.value
        ? !agrees(place.value, other.value!) && !isStruck(other)
        : !['', cellAt(place).phrase.trim()].includes(cellAt(other).phrase.trim())
    const records = isCell ? [] : otherRecords(place)
    // Most rows of a long table have no term that the words have and the value's own row lacks.
    const isMet = (term: string): boolean => this.scopes.some(({ terms }) => terms.has(term))
    const isTelling = (term: string): boolean => !place.name.includes(term) && isMet(term)
    const mayBeMeant = ({ name, details }: Place): boolean =>
      name.some(isTelling) || details.some(isTelling) || (name.length > 0 && name.every(isMet))
    // A person who names another row may be in this one too, in another role.
    const isInOwnRow = ({ name }: Place): boolean =>
      !!place.isName && name.length > 0 && name.every((term) => place.details.includes(term))
    const named = records.filter((other) => mayBeMeant(other) && differs(other) && !isInOwnRow(other))
    const isAlone = named.length > 0 && !records.some((other) => differs(other) && holds(this.whole, other))
    const rival =
      named.find((other) => this.isOfRecord(place, other, isAlone)) ??
      otherFields(place).find((other) => differs(other) && this.isOfField(place, other, isCell)) ??
      (place.value && !isCell
        ? labelledBeside(place).find((other) => differs(other) && this.isOfLabelledLine(place, other))
        : undefined)
    return rival && shownInstead((rival.value ?? cellAt(rival)).text)
  }

  /** The first scope that speaks of either place decides. One that has the rival's own value is about that. */
  private lead(scopes: Scope[], rival: Place, leadOf: (scope: Scope) => Lead): Lead {
    for (const scope of scopes) {
      if (holds(scope.reach === 'task' ? this.whole : scope, rival)) return 'own'
      const lead = leadOf(scope)
      if (lead) return lead
    }
    return undefined
  }

  /** `isAlone` says that the answer gives no other record's value for the same thing. */
  private isOfRecord(place: Place, rival: Place, isAlone: boolean): boolean {
    const near = this.scopes.filter(
      ({ reach, isLater }) =>
        reach === 'clause' ||
        (reach === 'sentence' && !(isLater && place.line.kind === 'heading')) ||
        (reach === 'task' && isAlone),
    )
    const byDetails = (scope: Scope): Lead => leadIn(scope, place.details, rival.details)
    // "Reported" speaks of the column "Reporter", and not of the row "Payout report".
    const columns = otherLabels(place)
    const nameOf = ({ name }: Place): string[] => {
      const rest = name.filter((term) => !columns.includes(labelTerm(term)))
      return rest.length > 0 ? rest : name
    }
    // "Total" above a column does not tell its last row from the others.
    const telling = (each: Place): string[] =>
      nameOf(each).filter((term) => !place.label.includes(labelTerm(term)) && term !== place.value?.keys[0])
    const byName = (scope: Scope): Lead =>
      leadIn(scope, telling(place), telling(rival)) ??
      (scope.reach === 'clause' && byDetails(scope) === 'own' && this.namesNone(place, rival) ? 'own' : undefined)
    const isBorneOut = near.some((scope) => scope.reach !== 'task' && byDetails(scope) === 'own')
    const lead =
      this.lead(place.isName || !place.value ? near : this.scopes, rival, byName) ??
      (isBorneOut ? 'own' : undefined) ??
      this.lead(place.value ? near : near.filter(({ reach }) => reach === 'task' && place.isName), rival, byDetails) ??
      this.lead(this.scopes.slice(0, 1), rival, (scope) =>
        place.line.kind === 'row' ? leadIn(scope, nameOf(place), nameOf(rival)) : undefined,
      )
    return lead === 'rival'
  }

  /** Whether the value's sentence names neither record. */
  private namesNone(place: Place, rival: Place): boolean {
    return !this.scopes.some((scope) => scope.reach === 'sentence' && leadIn(scope, place.name, rival.name))
  }

  private isOfField(place: Place, rival: Place, isCell: boolean): boolean {
    // Of two people in a row, the clause says which one it means, as "assigned to" does.
    if (!place.value)
      return (
        [place, rival].every((each) => FULL_NAME.test(cellAt(each).text) && !each.isName) &&
        this.lead(this.scopes.slice(0, 1), rival, (scope) => leadIn(scope, place.label, rival.label)) === 'rival'
      )
    if (this.fitsByForm(place, rival)) return true
    const isRow = place.line.kind === 'row'
    const isSole = this.whole.values.filter((value) => sortOf(value) === sortOf(place.value!)).length < 2
    // A column for each record, as when plans are compared, may have been named in an earlier sentence.
    const scopes = this.scopes.filter(({ reach }) =>
      reach === 'task' ? !isCell && isSole : reach !== 'answer' || isRow,
    )
    const isLoose =
      !isRow && !place.line.shape.endsWith(':') && (place.line.shape !== rival.line.shape || place.line.shape === '')
    // Another clause's label is for that clause's own value.
    const isTaken = ({ reach, values }: Scope): boolean =>
      (reach === 'sentence' || reach === 'answer') &&
      values.some(
        (value) =>
          sortOf(value) === sortOf(place.value!) &&
          !place.label.includes(value.keys[0]!) &&
          !rival.label.includes(value.keys[0]!),
      )
    const end = scopes.findIndex(isTaken)
    // An answer with several values gives more than its task named.
    const isWeak = ({ reach }: Scope): boolean => isLoose || (reach === 'task' && this.whole.values.length > 1)
    return (
      this.lead(end < 0 ? scopes : scopes.slice(0, end), rival, (scope) =>
        leadIn(scope, place.label, rival.label, isWeak(scope)),
      ) === 'rival'
    )
  }

  /** Whether words that name no label call for the rival: "a month" for a monthly amount, or "spent" for a debit. */
  private fitsByForm({ value, label }: Place, rival: Place): boolean {
    const isLabelMet = this.scopes.some(({ terms }) => label.some((term) => terms.has(term)))
    if (label.length === 0 || isLabelMet || holds(this.whole, rival)) return false
    const { text, values } = this.scopes[0]!
    const period = values.find((each) => agrees(each, value!))?.period
    if (period) return !value!.period && rival.value!.period === period && rival.label.length < 2
    const isDebit = rival.line.kind === 'row' && sortOf(value!) === 'money' && rival.value!.number! < 0
    const isSpent = hasSense(text.split(/\d/)[0]!, 'deducts') && !/\b(?:after|before|left|leaves?)\b/i.test(text)
    return isDebit && value!.number! > 0 && isSpent
  }

  /** Whether a value is given as what another line labels, as one item's price for "Total: $99". */
  private isOfLabelledLine(place: Place, rival: Place): boolean {
    const isOwnMet = this.scopes.some(({ terms }) =>
      [...place.name, ...place.details, ...(place.line.kind === 'row' ? [] : place.label)].some((term) =>
        terms.has(term),
      ),
    )
    const [own, task] = [this.scopes[0], this.scopes.at(-1)]
    return (
      !isOwnMet &&
      !holds(this.whole, rival) &&
      rival.label.some((term) => own!.terms.has(term)) &&
      rival.label.every((term) => own!.terms.has(term) || (rival.label.length > 1 && task!.terms.has(term)))
    )
  }

  /** A struck-out value holds only as a former one, unless nothing stands in its place. */
  private isOutdated(place: Place, isCell: boolean): boolean {
    const { line, value } = place
    if (!isStruck(place)) return false
    const around = line.kind === 'row' ? [line] : line.view.lines.slice(line.index - 1, line.index + 2)
    const current = around.flatMap(({ cells, struck }) =>
      cells.flatMap(({ values }) => values.filter((other) => sortOf(other) === sortOf(value!) && !struck?.has(other))),
    )
    const [own, task] = [this.scopes[0]!, this.scopes.at(-1)!]
    // "It was $80" may only be a report in the past tense, unless the answer has the new price too.
    const plain = (text: string): string => text.replace(/\b(?:was|were|from)\b|^\s*list\b(?! price)/gi, '')
    const hasCurrent = current.some((each) => this.whole.values.some((given) => agrees(given, each)))
    const said = hasCurrent || isCell ? own.text : plain(own.text)
    const isAskedFor = hasSense(plain(task.text), 'former') && !/\b(?:now|current\w*)\b/i.test(own.text)
    return current.length > 0 && !own.isStruck && !hasSense(said, 'former') && !isAskedFor
  }
}

function isStruck({ line, value }: Sighting): boolean {
  return value !== undefined && line.struck?.has(value) === true
}
