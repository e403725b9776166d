import { hasSense } from '../../../../shared/lang/answers.ts'
import { negated } from '../../../../shared/text/values/numbers.ts'
import { phraseOf, singular, wordsIn } from '../../../../shared/text/words.ts'
import { filesIn } from '../../../../shared/results/result.ts'
import type { SavedFile } from '../../../../shared/results/sources.ts'
import type { Task } from '../../../../shared/tasks/task.ts'
import { allOf, type Claim, type Claims, type Row, type Table } from '../claims.ts'
import { Attribution } from './attribution.ts'
import { misplacedInCards } from './cards.ts'
import { alteredNames, misplacedCells } from './names.ts'
import { goesOtherWay, meansTheSame } from './signs.ts'
import { Subjects } from './subjects.ts'
import { placeInRecord, type Seen } from './records.ts'
import type { SeenLine, Sighting, View } from '../views.ts'
import { columnNamed, Sightings } from './sightings.ts'
import { Echoes, usersWords, type Writing } from './written.ts'

const MOST_COMPARED = 300
const SUBTOTAL = /sub-? ?tota|sous-total|zwischensumme/i
const ECHO = 'The agent typed this itself, so the page may only have repeated it.'
const STRAY = 'A page showed this, but not in the same record as the rest of its row.'
const NO_TOTAL = 'A page showed this for one record or a part, and not as the total.'
const OTHER_WAY = 'The page shows this as a change in the other direction.'

function isShownAsTotal({ line }: Sighting): boolean {
  const before = line.view.lines[line.index - 1]
  const label =
    line.kind === 'row'
      ? line.cells.filter(({ values }) => values.length === 0)
      : [...line.cells, ...(before?.cells ?? [])]
  const isRecord = line.kind === 'row' && label.some(({ text }) => text)
  const isUnlabelled = line.kind === 'row' && !isRecord && !line.cells[0]!.text
  return (
    isUnlabelled ||
    hasSense(
      (isRecord ? label.filter(({ text }) => text).slice(0, 1) : label).map(({ text }) => text).join(' '),
      'total',
    )
  )
}

function contextOf({ cells, header, index, view }: SeenLine): string {
  const neighbour = header ?? view.lines[index - 1]
  return [...cells, ...(neighbour?.cells ?? [])].map(({ phrase }) => phrase).join('')
}

/** Gives claims their verdicts from what the pages showed and what the user wrote. */
export class Lookup {
  private readonly sightings: Sightings
  private readonly echoes: Echoes
  private readonly given: Writing
  private readonly subjects: Subjects
  private readonly unechoed = new Map<Sighting[], Sighting[]>()

  constructor(
    private readonly task: Task,
    private readonly views: View[],
    private readonly answer: Claims,
    private readonly staleSteps: number,
  ) {
    this.sightings = new Sightings(views, allOf(answer))
    const question = task.remarks.findLast(({ kind, follows }) => kind === 'typed' && follows)?.text
    this.subjects = new Subjects(answer, question ?? task.text)
    this.echoes = new Echoes(task.steps)
    this.given = usersWords(task)
  }

  /** The claim, or its pieces if it was only seen in pieces. */
  wholeOrPieces(claim: Claim): Claim[] {
    const { pieces, phrase } = claim
    if (!pieces || this.sightings.of(claim).length > 0 || this.given.holds(claim)) return [claim]
    if (phrase) return pieces.flatMap((piece) => this.wholeOrPieces(piece))
    // "9-17" may be "from 9 to 17", but not a 9 here and a 17 there.
    const [first, ...rest] = pieces.map((piece) => new Set(this.seen(piece).map(({ line }) => line)))
    return [...first!].some((line) => rest.every((lines) => lines.has(line))) ? pieces : [claim]
  }

  /** Of the lines that show the value as what the answer says, takes the one that shares most words with the sentence.
   * Returns whether it shares any. */
  inProse(claim: Claim, sentence: string): boolean {
    if (claim.values[0]?.keys[0]?.startsWith('file:')) {
      this.ofFile(claim)
      return true
    }
    const own = wordsIn(claim.text)
    const words = [...new Set(wordsIn(sentence))].filter((word) => word.length > 3 && !own.includes(word)).map(singular)
    const scopes = this.subjects.of(claim)
    const said = scopes[0]?.text ?? ''
    this.readSign(claim, said)
    const all = this.seen(claim)
    const agreeing = claim.phrase ? all : all.filter((sighting) => !goesOtherWay(claim.values[0]!, said, sighting))
    const scored = agreeing.slice(0, MOST_COMPARED).map((sighting) => {
      const context = contextOf(sighting.line)
      const shared = words.filter((word) => context.includes(` ${word}`)).length
      const bonus = (sighting.value?.text === claim.text ? 0.5 : 0) - (sighting.line.kind === 'title' ? 0.75 : 0)
      return { sighting, shared, score: shared + bonus }
    })
    const ranked = scored.toSorted((a, b) => b.score - a.score).map(({ sighting }) => sighting)
    const attribution = new Attribution(scopes, this.subjects.whole)
    // Its own line may be among those that were not compared.
    const best = agreeing.length > MOST_COMPARED ? ranked[0] : attribution.firstBacking(ranked)
    const objection =
      best || all.length === 0 ? undefined : ranked[0] ? (attribution.objectionTo(ranked[0]) ?? STRAY) : OTHER_WAY
    this.conclude(claim, best, objection, sentence)
    return !best || scored.find(({ sighting }) => sighting === best)!.shared > 0
  }

  /** The names and states in the running text that a page gives to another record, or writes otherwise. */
  misplaced(taken: Claim[]): Claim[] {
    const views = this.views.filter(({ step }) => step.number > this.staleSteps)
    const cells = misplacedCells(this.subjects, views, taken)
    const inCards = misplacedInCards(this.subjects, views, [...taken, ...cells])
    const altered = alteredNames(this.subjects, views, [...taken, ...cells, ...inCards])
    return [...cells, ...inCards, ...altered.filter((claim) => !this.given.holds(claim))]
  }

  inRow(row: Row, { header, rows }: Table): void {
    // In "2 items" under "Items", the word only repeats the header.
    const labels = phraseOf(header.join(' ')).split(' ').map(singular)
    const isLabel = (claim: Claim): boolean =>
      !!claim.phrase &&
      claim.values.length === 0 &&
      claim.phrase.split(' ').every((word) => labels.includes(singular(word)))
    row.cells = row.cells.map((cell) => {
      const claims = cell.flatMap((claim) => this.wholeOrPieces(claim))
      return claims.some(({ phrase }) => !phrase) ? claims.filter((claim) => !isLabel(claim)) : claims
    })
    const claims = row.cells.flat()
    for (const claim of claims)
      this.readSign(claim, `${claim.column} ${claims.map(({ phrase = '' }) => phrase).join('')}`)
    if (row.isTotal && rows.filter(({ isTotal }) => !isTotal).length > 1)
      return claims.forEach((claim) => this.inTotal(claim, row, rows))
    // The echo of what the user gave is no evidence for it, but does show which record is meant.
    const seen = claims
      .map((claim): Seen => ({
        claim,
        sightings: this.given.holds(claim) ? this.fresh(this.sightings.of(claim)) : this.seen(claim),
      }))
      .filter(({ sightings }) => sightings.length > 0)
    const placed = placeInRecord(seen)
    for (const claim of claims) {
      const index = seen.findIndex((each) => each.claim === claim)
      const sighting = placed[index]
      const attribution = new Attribution(this.subjects.ofCell(claim, row), this.subjects.whole)
      // A cell under a header of the page's own name is known to be in its column.
      const isInColumn = sighting && !sighting.line.struck && columnNamed(claim, sighting.line) !== undefined
      const objection = isInColumn ? undefined : sighting?.value && attribution.objectionTo(sighting, true)
      // A row may show the same value twice, as a price and as the total of one item.
      const backing = objection
        ? this.seen(claim).find((other) => other.line === sighting?.line && !attribution.objectionTo(other, true))
        : sighting
      this.conclude(claim, backing && this.seen(claim).includes(backing) ? backing : undefined, objection)
      const isStray = index >= 0 && !sighting
      // A name that the user gave would pass as given, even with another record's cells beside it.
      const isKey =
        claim === claims[0] &&
        seen[index]?.sightings.some(({ line }) => placed.some((other) => other?.line.view === line.view))
      if (isStray && (claim.verdict === 'unverified' || isKey))
        Object.assign(claim, { verdict: 'unverified', note: STRAY })
    }
  }

  private inTotal(claim: Claim, row: Row, rows: Row[]): void {
    const column = row.cells.findIndex((cell) => cell.includes(claim))
    const above = rows.slice(0, rows.indexOf(row)).filter(({ isTotal }) => !isTotal)
    const sum = above.reduce((total, { cells }) => total + (cells[column]?.[0]?.values[0]?.number ?? 0), 0)
    // A page's subtotal is the answer's total only where the answer lists just what the subtotal covers.
    const mayBeSubtotal =
      Math.abs(sum - (claim.values[0]?.number ?? sum)) < 0.005 ||
      SUBTOTAL.test(this.answer.text.slice(row.start, row.end))
    const seen = this.seen(claim).filter(({ line }) => mayBeSubtotal || !SUBTOTAL.test(line.text))
    const isFigure = !claim.phrase && claim.values[0]!.kind === 'number'
    this.conclude(
      claim,
      isFigure ? seen.find(isShownAsTotal) : seen[0],
      this.seen(claim).length > 0 ? NO_TOTAL : undefined,
    )
  }

  /** Gives the value the other sign if its words have that, and a page shows it only so. */
  private readSign(claim: Claim, words: string): void {
    const [value] = claim.values
    const other = claim.phrase || this.seen(claim).length > 0 ? undefined : negated(value!)
    if (
      other &&
      this.seen({ ...claim, values: [other] }).some((sighting) =>
        meansTheSame(value!, words, this.subjects.task.text, sighting),
      )
    )
      claim.values = [other]
  }

  private seen(claim: Claim): Sighting[] {
    const all = this.sightings.of(claim)
    const seen = this.unechoed.get(all) ?? this.fresh(this.echoes.without(claim, all))
    this.unechoed.set(all, seen)
    return seen
  }

  private fresh(sightings: Sighting[]): Sighting[] {
    return this.staleSteps > 0 ? sightings.filter(({ line }) => line.view.step.number > this.staleSteps) : sightings
  }

  private conclude(claim: Claim, sighting: Sighting | undefined, objection?: string, sentence = ''): void {
    if (sighting) Object.assign(claim, { verdict: 'found', sighting })
    else if (this.given.holds(claim)) claim.verdict = 'given'
    else if (this.echoes.entering(claim, sentence))
      Object.assign(claim, {
        verdict: 'entered',
        note: `The agent typed this in step ${this.echoes.entering(claim, sentence)}.`,
      })
    else if (objection) claim.note = objection
    else claim.note = this.fresh(this.sightings.of(claim)).length > 0 ? ECHO : this.sightings.nearMiss(claim)
  }

  private ofFile(claim: Claim): void {
    const isIt = ({ path }: SavedFile): boolean => path.endsWith(claim.text)
    if (!this.task.files.some(isIt)) return void (claim.verdict = 'given')
    const saving = this.task.steps.find(({ items }) => filesIn(items).some(isIt))
    claim.verdict = 'found'
    claim.note = `Errand saved this file${saving ? ` in step ${saving.number}` : ''}.`
  }
}
