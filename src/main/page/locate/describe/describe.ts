import { labelOf, MOST_NAMESAKES, type Candidate, type CandidateQuery } from '../../../../shared/page/candidates.ts'
import { holdsWords } from '../../../../shared/text/words.ts'
import type { ElementQuery } from '../../../../shared/page/element-query.ts'
import { ActionError } from '../../errors.ts'
import type { Page } from '../../page.ts'
import type { Target } from '../target.ts'
import { commitOfLabel } from '../../../safety/policy/commands.ts'
import { gather, gatherOne, gatherRegions, type Found } from '../gather.ts'
import { isCheckable, isDropdown, isInDialog, kindOf, rankByPhrase, type Purpose } from '../rank/rank-phrase.ts'
import { leaders, type Ranking } from '../rank/ranking.ts'
import { queryForPhrase } from '../resolve.ts'
import { queriesFor, type Naming } from './queries.ts'

export interface Description<Item extends Candidate = Found> {
  phrase: ElementQuery
  ranking: Ranking<Item>
  /** The elements whose labels came close to its own. */
  namesakes: Item[]
}

interface Among<Item> {
  candidates: Item[]
  truncated: boolean
}

const LONGEST_SCOPE = 60
const MOST_ROW_TRIES = 8
const REGION_KINDS = { table: 'table', ul: 'list', ol: 'list', dl: 'list' } as const

/** A row's cells, those that name a record best coming first. An amount or a time changes, or repeats. */
function namingCells({ row }: Candidate): string[] {
  const isFleeting = (cell: string): boolean => /\p{Sc}|%|\bago\b|\d:\d\d|^\d{1,2}\.?$/u.test(cell)
  const cells = row.filter((cell) => cell.length <= LONGEST_SCOPE && /[\p{L}\p{N}]/u.test(cell))
  return [...cells.filter((cell) => !isFleeting(cell)), ...cells.filter(isFleeting)].slice(0, MOST_ROW_TRIES)
}

function namingOf(own: Candidate, known: string[]): Naming {
  const name = labelOf(own) || undefined
  const base: ElementQuery = { ...(name && { name, quoted: true }), ...(isInDialog(own) && { inDialog: true }) }
  const withKind = { ...base, kind: kindOf(own) }
  const heads = name ? [base, withKind] : [withKind]
  const places = [
    ...own.headings.filter((heading) => heading.length <= LONGEST_SCOPE).slice(0, 3),
    ...['header', 'footer'].filter((landmark) => own.path.includes(landmark)),
    ...(own.path.includes('nav') ? ['navigation'] : []),
    ...(own.path.includes('aside') ? ['sidebar'] : []),
  ]
  const isListed = own.inTable || own.path.some((step) => /^(li|listitem|article)$/.test(step))
  const commits = name !== undefined && commitOfLabel(name) !== undefined
  const isTied = isListed && (commits || (own.inTable && own.role !== 'link' && !own.isTextField && !isDropdown(own)))
  const isInRecord = own.inTable || (isListed && own.role !== 'link')
  return {
    heads,
    rows: [...known.filter((words) => own.row.some((cell) => holdsWords(cell, words))), ...namingCells(own)],
    places,
    prefers: isTied ? 'row' : isInRecord ? 'row_if_needed' : 'place_if_needed',
  }
}

function purposesOf(own: Candidate): Purpose[] {
  const natural = own.isTextField ? 'type' : isCheckable(own) ? 'check' : isDropdown(own) ? 'choose' : undefined
  return [undefined, 'click', natural]
}

async function describeRegion(page: Page, target: Target): Promise<Description | undefined> {
  const { tag, role } = await target.call('inspect')
  const kind = /table|grid/.test(role) ? 'table' : (REGION_KINDS[tag as keyof typeof REGION_KINDS] ?? 'section')
  const { candidates } = await gatherRegions(page, kind)
  const own = candidates.find(({ id, world }) => id === target.id && world === target.world)
  if (!own) return undefined
  const base: ElementQuery = own.name ? { kind, name: own.name, quoted: true } : { kind }
  const ordinal =
    leaders(rankByPhrase(base, undefined, candidates).ranked).findIndex((each) => each.candidate === own) + 1
  const ranked = [base, { ...base, ordinal }].map((phrase) => ({
    phrase,
    ranking: rankByPhrase(phrase, undefined, candidates),
  }))
  const found = ranked.find(({ ranking }) => ranking.verdict === 'clear' && ranking.ranked[0]!.candidate === own)
  return found && { ...found, namesakes: candidates }
}

/** The same as `describe`, among the candidates that `gatherFor` gives. `known` are words to prefer for its row. */
export async function describeAmong<Item extends Candidate & { world?: unknown }>(
  own: Item,
  gatherFor: (query: CandidateQuery) => Promise<Among<Item>>,
  known: string[] = [],
): Promise<Description<Item> | undefined> {
  const isOwn = ({ id, world }: Item): boolean => id === own.id && world === own.world
  const gathered = new Map<string | undefined, Among<Item>>()
  const candidatesFor = async (phrase: ElementQuery): Promise<Among<Item>> => {
    const query = { ...queryForPhrase(phrase), most: MOST_NAMESAKES }
    const whole = gathered.get(undefined)
    if (whole && !whole.truncated) return whole
    if (!gathered.has(query.row)) gathered.set(query.row, await gatherFor(query))
    return gathered.get(query.row)!
  }
  const tryOut = async (phrase: ElementQuery): Promise<Description<Item> | undefined> => {
    const { candidates, truncated } = await candidatesFor(phrase)
    if (truncated && !phrase.ordinal) return undefined
    const rankings = purposesOf(own).map((purpose) => rankByPhrase(phrase, purpose, candidates))
    const singlesOut = ({ verdict, ranked }: Ranking<Item>): boolean =>
      verdict === 'clear' && isOwn(ranked[0]!.candidate) && leaders(ranked).length === 1
    if (!rankings.every(singlesOut)) return undefined
    const unscoped = rankByPhrase({ ...phrase, ordinal: undefined }, undefined, candidates)
    return { phrase, ranking: rankings[0]!, namesakes: unscoped.ranked.map(({ candidate }) => candidate) }
  }

  const all = queriesFor(namingOf(own, known))
  for (const phrase of all) {
    const description = await tryOut(phrase)
    if (description) return description
  }
  // Position is the last resort.
  const counted = all.find(({ row, under, kind }) => !row && !under && kind)!
  const { candidates } = await candidatesFor(counted)
  const fitting = new Set(
    leaders(rankByPhrase(counted, undefined, candidates).ranked).map(({ candidate }) => candidate),
  )
  const ordinal = candidates.filter((each) => fitting.has(each)).findIndex(isOwn) + 1
  return ordinal > 0 ? tryOut({ ...counted, ordinal }) : undefined
}

/** The shortest phrase that singles the element out, if there is one. */
export async function describe(page: Page, target: Target): Promise<Description | undefined> {
  try {
    const own = await gatherOne(target.world, target.id)
    return await (own ? describeAmong(own, (query) => gather(page, query)) : describeRegion(page, target))
  } catch (error) {
    // The step itself will say that its element has gone.
    if (error instanceof ActionError) return undefined
    throw error
  }
}
