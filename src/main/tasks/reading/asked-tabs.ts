import { LONGEST_SELECTION, MOST_ASKED_TABS, type AskedTab, type TabChoice } from '../../../shared/tasks/asked-tab.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'

/** Notes the page that each chosen tab shows now. Whatever it shows later was not asked about. */
export function askedTabs(spaces: Spaces, choices: TabChoice[]): AskedTab[] {
  if (choices.length > MOST_ASKED_TABS) throw new Error(`A question takes at most ${MOST_ASKED_TABS} tabs.`)
  return choices.map(({ tabId, selection }) => {
    const { url, title } = spaces.tab(tabId)
    if (!url.startsWith('http')) throw new Error('One of those tabs has no web page to ask about. Remove it.')
    if (selection && selection.length > LONGEST_SELECTION)
      throw new Error('The selection has over 200,000 characters. Select less, or ask about the page.')
    return { tabId, url, title, selection }
  })
}
