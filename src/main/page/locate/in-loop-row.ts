// Inside a loop, the same words name another element for each row, so the cache has no say.
import { BLANK_CANDIDATE } from '../../../shared/page/candidates.ts'
import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { foldedWords } from '../../../shared/text/words.ts'
import { hasSamePath, markedList, markedRowIn } from '../lists/marked-row.ts'
import type { Page } from '../page.ts'
import { gather, type Found } from './gather.ts'
import { rankByPhrase, type Purpose } from './rank/rank-phrase.ts'
import type { Ranking } from './rank/ranking.ts'

function missing(problem: string): Ranking<Found> {
  return { verdict: 'none', ranked: [], problem }
}

/** Gives nothing if the query has no bearing on a loop's row, as on a page that does not show the list. */
export async function rankInLoopRow(
  page: Page,
  phrase: ElementQuery,
  purpose: Purpose,
): Promise<Ranking<Found> | undefined> {
  const { loopRow, inThatRow = false, name = '', kind } = phrase
  if (!loopRow) return inThatRow ? missing('Only a step inside a loop can speak of "that row".') : undefined
  if (!inThatRow && !loopRow.pages.some((url) => hasSamePath(url, page.activity.url))) return undefined
  const list = await markedList(page, loopRow)
  if (!list) return inThatRow ? missing('The page does not show the list.') : undefined
  const row = markedRowIn(list.drawn, loopRow)
  if (!row && inThatRow) return missing('The row is no longer on the page.')
  const { world } = list.reader
  if (row && !name && !kind) {
    const id = await world.call('idOfRecord', row.positions[0]!)
    const candidate = { ...BLANK_CANDIDATE, world, id, role: 'row', name: row.rows[0]!.join(' ') }
    return { verdict: 'clear', ranked: [{ candidate, score: 1, reasons: ['it is that row'] }] }
  }
  const ownRows = { positions: row?.positions ?? [], isOnly: inThatRow }
  const query = { words: foldedWords(name), text: purpose === 'hover', wide: true }
  const { candidates } = await gather(page, (each) => (each === world ? { ...query, ownRows } : query))
  return rankByPhrase(phrase, purpose, inThatRow ? candidates.filter((each) => each.world === world) : candidates)
}
