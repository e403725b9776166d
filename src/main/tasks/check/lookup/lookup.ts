import { phraseOf, singular, wordsIn } from '../../../../shared/text/words.ts'
import { filesIn } from '../../../../shared/results/result.ts'
import type { SavedFile } from '../../../../shared/results/sources.ts'
import type { Task } from '../../../../shared/tasks/task.ts'
import type { Claim, Row, Table } from '../claims.ts'
import { placeInRecord, type Seen } from './records.ts'
import type { SeenLine, Sighting, View } from '../views.ts'
import { Sightings } from './sightings.ts'
import { Echoes, usersWords, type Writing } from './written.ts'

const MOST_COMPARED = 300
const ECHO = 'The agent typed this itself, so the page may only have repeated it.'
const STRAY = 'A page showed this, but not in the same record as the rest of its row.'

function contextOf({ cells, header, index, view }: SeenLine): string {
  const neighbour = header ?? view.lines[index - 1]
  return [...cells, ...(neighbour?.cells ?? [])].map(({ phrase }) => phrase).join('')
}

/** Gives claims their verdicts from what the pages showed and what the user wrote. */
export class Lookup {
  private readonly sightings: Sightings
  private readonly echoes: Echoes
  private readonly given: Writing
  private readonly unechoed = new Map<Sighting[], Sighting[]>()

  constructor(
    private readonly task: Task,
    views: View[],
    claims: Claim[],
    private readonly staleSteps: number,
  ) {
    this.sightings = new Sightings(views, claims)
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

  /** Takes the line that shares most words with the sentence. Returns whether it shares any. */
  inProse(claim: Claim, sentence: string): boolean {
    if (claim.values[0]?.keys[0]?.startsWith('file:')) {
      this.ofFile(claim)
      return true
    }
    const own = wordsIn(claim.text)
    const words = [...new Set(wordsIn(sentence))].filter((word) => word.length > 3 && !own.includes(word)).map(singular)
    const scored = this.seen(claim)
      .slice(0, MOST_COMPARED)
      .map((sighting) => {
        const context = contextOf(sighting.line)
        const shared = words.filter((word) => context.includes(` ${word}`)).length
        const bonus = (sighting.value?.text === claim.text ? 0.5 : 0) - (sighting.line.kind === 'title' ? 0.75 : 0)
        return { sighting, shared, score: shared + bonus }
      })
    const [best] = scored.toSorted((a, b) => b.score - a.score)
    this.conclude(claim, best?.sighting)
    return !best || best.shared > 0
  }

  inRow(row: Row, { header }: Table): void {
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
      this.conclude(claim, sighting && this.seen(claim).includes(sighting) ? sighting : undefined)
      const isStray = index >= 0 && !sighting
      // A name that the user gave would pass as given, even with another record's cells beside it.
      const isKey =
        claim === claims[0] &&
        seen[index]?.sightings.some(({ line }) => placed.some((other) => other?.line.view === line.view))
      if (isStray && (claim.verdict === 'unverified' || isKey))
        Object.assign(claim, { verdict: 'unverified', note: STRAY })
    }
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

  private conclude(claim: Claim, sighting: Sighting | undefined): void {
    if (sighting) Object.assign(claim, { verdict: 'found', sighting })
    else if (this.given.holds(claim)) claim.verdict = 'given'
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
