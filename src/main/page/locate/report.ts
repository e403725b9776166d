import type { Finding, ItemOf } from '../../../shared/results/items.ts'
import { labelOf } from '../../../shared/page/candidates.ts'
import type { ShownControl } from '../../../shared/results/lines.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { Page } from '../page.ts'
import type { Found } from './gather.ts'
import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { formatTarget } from './phrases/target-phrase.ts'
import type { Resolution } from './resolve.ts'

const MOST_LISTED = 5

export function refOf(page: Page, { world, id }: Found): string {
  return `@${page.refs.show(world, id)}`
}

function placeOf({ row, inTable, headings, path }: Found): string | undefined {
  const place = inTable || path.includes('li') ? row.join(' ') : ''
  return clip(place || (headings[0] ?? ''), 50) || undefined
}

function controlOf(page: Page, { world, id, role, name, hint, aliases }: Found): ShownControl {
  return { ref: page.refs.show(world, id), role, name: clip(name, 60), hint: name ? undefined : (aliases[0] ?? hint) }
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

/** What a result tells of a search by words. */
export function findingItem(
  page: Page,
  query: ElementQuery,
  resolution: Resolution,
  shows: Pick<ItemOf<'finding'>, 'showsVerdict' | 'showsCandidates'>,
): ItemOf<'finding'> {
  const { ranked, problem } = resolution
  const controls = ranked.slice(0, MOST_LISTED).map(({ candidate }) => controlOf(page, candidate))
  const others = ranked.length - controls.length
  return {
    kind: 'finding',
    finding: findingOf(page, resolution),
    sought: formatTarget(query),
    problem,
    controls,
    others,
    ...shows,
  }
}
