import { clip } from '../../../shared/text/strings.ts'
import { formatControl, quoted } from '../snapshot/format.ts'
import type { Page } from '../page.ts'
import type { Finding } from './finding.ts'
import type { Found } from './gather.ts'
import { labelOf } from './rank/rank-phrase.ts'
import type { Resolution } from './resolve.ts'
import { formatTarget, type TargetPhrase } from './phrases/target-phrase.ts'

const MOST_LISTED = 5
const SOURCES = { cache: ' in the cache', healed: ' again after the page changed, and healed the cache', ranker: '' }

export function refOf(page: Page, { world, id }: Found): string {
  return `@${page.refs.show(world, id)}`
}

function placeOf({ row, inTable, headings, path }: Found): string | undefined {
  const place = inTable || path.includes('li') ? row.join(' ') : ''
  return clip(place || (headings[0] ?? ''), 50) || undefined
}

function line(page: Page, { world, id, role, name, hint, aliases }: Found): string {
  return formatControl(
    { id, role, name: clip(name, 60), hint: name ? undefined : (aliases[0] ?? hint) },
    page.refs.show(world, id),
  )
}

export function findingOf(page: Page, { verdict, ranked, source }: Resolution): Finding {
  const candidates = ranked.slice(0, MOST_LISTED).map(({ candidate, score, reasons }) => ({
    ref: refOf(page, candidate),
    role: candidate.role,
    name: labelOf(candidate),
    place: placeOf(candidate),
    score: Math.round(Math.min(1, score) * 100) / 100,
    reasons,
  }))
  return verdict === 'clear' ? { verdict, ref: candidates[0]!.ref, source, candidates } : { verdict, candidates }
}

/** The verdict, in one line. */
export function headline(page: Page, phrase: TargetPhrase, { verdict, ranked, source, problem }: Resolution): string {
  if (verdict === 'clear') return `Found ${line(page, ranked[0]!.candidate)}${SOURCES[source ?? 'ranker']}.`
  const words = clip(formatTarget(phrase), 160).replaceAll('@', '＠')
  return `${verdict === 'none' ? `Nothing on the page fits ${words}.` : `It is not clear which is ${words}.`} ${problem ?? ''}`.trim()
}

export function candidateLines(page: Page, resolution: Resolution): string[] {
  const lines = findingOf(page, resolution).candidates.map(({ score, reasons, place }, index) => {
    const control = line(page, resolution.ranked[index]!.candidate)
    return `${score.toFixed(2)} ${control}${place ? ` in ${quoted(place)}` : ''}: ${reasons.join(', ')}`
  })
  const more = resolution.ranked.length - lines.length
  return more > 0 && resolution.verdict === 'unclear' ? [...lines, `and ${more} more`] : lines
}
