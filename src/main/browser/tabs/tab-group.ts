import type { EventEmitter } from 'node:events'
import type { BrowserEvents } from '../spaces/events.ts'
import { place } from './tab-order.ts'
import type { Tab } from './tab.ts'

/** Tabs in order, one of them active. */
export class TabGroup {
  readonly tabs: Tab[] = []
  activeTab: Tab | undefined

  constructor(readonly events: EventEmitter<BrowserEvents>) {}

  tab(tabId: string | undefined): Tab | undefined {
    return this.tabs.find(({ id }) => id === tabId)
  }

  selectTab(tabId: string): void {
    this.activeTab = this.tab(tabId) ?? this.activeTab
    this.events.emit('changed')
  }

  /** Adds the tab, or moves it if it is here already. */
  placeTab(tab: Tab, index?: number): void {
    place(this.tabs, tab, index)
    this.activeTab ??= tab
    this.events.emit('changed')
  }

  closeTab(tabId: string): void {
    const tab = this.tab(tabId)
    if (!tab) return
    this.removeTab(tab)
    tab.discard()
  }

  /** Takes the tab out and leaves its page as it is. */
  removeTab(tab: Tab): void {
    const index = this.tabs.indexOf(tab)
    if (index < 0) return
    this.tabs.splice(index, 1)
    if (tab === this.activeTab) this.activeTab = this.tab(tab.opener?.id) ?? this.tabs[index] ?? this.tabs.at(-1)
    this.events.emit('changed')
  }
}
