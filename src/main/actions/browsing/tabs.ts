import { z } from 'zod'
import { done } from '../../../shared/results/result.ts'
import { ActionError } from '../../page/errors.ts'
import { defineAction, flag, type Output } from '../action.ts'
import { arriveInTab } from '../news.ts'
import { addressFor, load } from './navigate.ts'

export const tabs = defineAction({
  name: 'tabs',
  description: 'List tabs; index switches, url opens one, close closes.',
  help: "Lists the Space's tabs, or switches to, opens or closes one.",
  arguments: {
    index: z.number().int().min(1).optional().describe('The tab to switch to or close, counted from 1'),
    url: z.string().trim().min(1).optional().describe('Opens this address in a new tab'),
    close: flag('Close the tab, or with no index the current one'),
  },
  positionals: ['index'],
  examples: ['tabs', 'tabs 2', 'tabs --url https://example.com', 'tabs 2 --close'],
  readOnly: false,
  offered: { item: ({ kind }) => kind === 'tab_opened' || kind === 'tab_closed' },
  worksInDialog: true,
  plan(context, { index, url, close }) {
    const { space } = context
    const tab = index === undefined ? space.activeTab : space.tabs[index - 1]
    if (!tab)
      throw new ActionError(
        'invalid',
        `There is no tab ${index}: this Space has ${space.tabs.length}.`,
        'Use tabs to list them.',
      )
    const list = (): Output => {
      const listed = space.tabs.map((each, at) => ({
        index: at + 1,
        title: each.title,
        url: each.url,
        current: each.id === space.activeTab?.id,
      }))
      return done({ kind: 'tabs', tabs: listed })
    }
    if (url !== undefined) {
      const address = addressFor(context, url)
      const run = async (): Promise<Output> => {
        space.openTab()
        return space.working(async () => load({ ...context, page: await space.page() }, address))
      }
      return { summary: `Open ${address} in a new tab`, address, run }
    }
    if (close) {
      const run = async (): Promise<Output> => {
        space.closeTab(tab.id)
        return list()
      }
      return { summary: 'Close a tab', leavesPage: true, run }
    }
    if (index === undefined) return { summary: 'List the tabs', run: async () => list() }
    const run = (): Promise<Output> => {
      space.selectTab(tab.id)
      return arriveInTab(context)
    }
    return { summary: `Switch to tab ${index}`, run }
  },
})
