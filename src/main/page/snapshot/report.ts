import type { Notices } from '../../../inpage/watch/notices.ts'
import type { ItemOf, ResultItem, UnseenChange } from '../../../shared/results/items.ts'
import { wordsOf } from '../../../shared/results/lines.ts'
import { note, told } from '../../../shared/results/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ignoreGone } from '../errors.ts'
import { INTERRUPTED, type Page } from '../page.ts'
import { BUSY_WORDS, isBetweenViews } from '../settle/patience.ts'
import { goneIn } from './changes.ts'
import { LONGEST_ADDRESS, SCREEN_BUDGET, type Look } from './look.ts'
import { marginsLast } from './margins.ts'
import { snapshotOf } from './snapshot.ts'

export interface Report {
  /** What changed, or a new page's snapshot. It is empty when the page reads as before. */
  items: ResultItem[]
  /** The page is little but a captcha. */
  captcha?: boolean
  /** All that changed is what keeps changing by itself. */
  onlyTicked?: boolean
  /** Set when there are no items, and yet it is not known that nothing changed. */
  unseen?: UnseenChange
}

const CHANGES_BUDGET = SCREEN_BUDGET - 100
const MOST_NOTICES = 3

function unfinishedOn({ activity }: Page): ResultItem[] {
  const requests = activity.requests.unanswered
  return told(requests > 0 && { kind: 'pending', requests }, activity.keptFromLeaving && note('kept_from_leaving'))
}

function messagesOf(code: ItemOf<'messages'>['code'], seen: string[], { shown }: Look): ResultItem | false {
  if (seen.length === 0) return false
  const onScreen = shown.map(wordsOf).join('\n')
  const news = [...new Set(seen)].filter((text) => !onScreen.includes(text) && !BUSY_WORDS.test(text))
  return (
    news.length > 0 && { kind: 'messages', code, texts: news.slice(0, MOST_NOTICES).map((text) => clip(text, 120)) }
  )
}

async function unseenIn(page: Page, { reading }: Look): Promise<UnseenChange | undefined> {
  const answers = await page.unlessDialog(
    Promise.all(reading.worlds.map((world) => world.call('unseenChange').catch(ignoreGone))),
  )
  return answers === INTERRUPTED || answers.includes('unseen') ? 'unseen' : answers.find(Boolean)
}

export async function reportNewPage(page: Page, seen: Look): Promise<Report> {
  const status = page.activity.navigation.failure?.status
  const error = told(status !== undefined && { kind: 'http_error', status })
  return { items: [...(await snapshotOf(page, seen)), ...error, ...unfinishedOn(page)], captcha: seen.reading.captcha }
}

/** `scrolls` says that lines which left the screen have not gone. */
export async function reportChanges(page: Page, seen: Look, notices: Notices[], scrolls = false): Promise<Report> {
  const { baseline } = page
  const { reading, shown, isWhole } = seen
  const changes = baseline.compare(shown, isWhole)
  const [header] = told(reading.url !== baseline.url && { kind: 'address', url: clip(reading.url, LONGEST_ADDRESS) })
  const scrolled = !isWhole && (scrolls || baseline.scrollTop !== reading.scrollTop)
  const unfinished = unfinishedOn(page)
  const [brief, offScreen] = [notices.flatMap((each) => each.brief), notices.flatMap((each) => each.offScreen)]
  const footer = told(
    goneIn(changes, scrolled),
    messagesOf('brief', brief, seen),
    messagesOf('off_screen', offScreen, seen),
    ...unfinished,
    unfinished.length === 0 && isBetweenViews(seen, baseline.url, changes) && note('view_emptied'),
  )
  baseline.set(reading, shown, isWhole)
  const { added } = changes
  const listing = await marginsLast(page.pager, { header, lines: changes.listed, footer }, CHANGES_BUDGET)
  const items = await page.pager.first(listing, CHANGES_BUDGET)
  return {
    items,
    unseen: items.length === 0 ? await unseenIn(page, seen) : undefined,
    captcha: reading.captcha && added.length > 0,
    onlyTicked: !header && footer.length === 0 && added.length > 0 && added.every(({ restless }) => restless),
  }
}

export function dialogItem({ type, message }: { type: string; message: string }): ResultItem {
  return { kind: 'dialog', type, message: clip(message, 400) }
}
