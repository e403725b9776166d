import { Check, Layers, MessageCircleQuestion } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import type { TabState } from '../../../shared/browser/space.ts'
import { MOST_ASKED_TABS } from '../../../shared/tasks/asked-tab.ts'
import { clip } from '../../../shared/text/strings.ts'
import { askAbout, stopAskingAbout, useDraft } from '../../state/draft.ts'
import { activeSpace, useAppState } from '../../state/window.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { Menu, type MenuEntry } from '../../ui/floating/Menu.tsx'

/** Picks the tabs of the present Space that a question is about. */
export const AskMenu = memo(function AskMenu(): ReactNode {
  const space = useAppState(activeSpace)
  const about = useDraft((draft) => draft.about)
  const tabs = space?.owner === 'user' ? space.tabs.filter(({ url }) => url.startsWith('http')) : []
  const current = tabs.find(({ id }) => id === space?.activeTabId)
  const others = tabs.filter((tab) => tab !== current)

  const entryFor = ({ id: tabId }: TabState, label: string): MenuEntry =>
    about.some((choice) => choice.tabId === tabId && !choice.selection)
      ? { label, icon: Check, onSelect: () => stopAskingAbout(tabId) }
      : { label, disabled: about.length >= MOST_ASKED_TABS, onSelect: () => askAbout({ tabId }) }
  const items: MenuEntry[] = [
    current && entryFor(current, 'This page'),
    tabs.length > 1 &&
      tabs.length <= MOST_ASKED_TABS && {
        label: `All ${tabs.length} tabs`,
        icon: Layers,
        onSelect: () => askAbout(...tabs.map(({ id }) => ({ tabId: id }))),
      },
    tabs.length > 1 && 'separator',
    ...others.map((tab) => entryFor(tab, clip(tab.title || tab.url, 50))),
  ]
  return (
    <Menu items={items} align="start">
      <IconButton icon={MessageCircleQuestion} label="Ask about tabs" disabled={tabs.length === 0} />
    </Menu>
  )
})
