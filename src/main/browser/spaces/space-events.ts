import { once } from 'node:events'
import type { DownloadItem } from 'electron'
import { userControls } from '../../../shared/browser/space.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import type { Activity } from '../../page/settle/activity.ts'
import type { News } from './agent-space.ts'
import type { Downloader, Downloads } from '../library/downloads.ts'
import type { TabGroup } from '../tabs/tab-group.ts'
import type { Tab } from '../tabs/tab.ts'

const MOST_NEWS = 50
const POPUP_RESPONSE_MS = 2500

/** Follows a Space's new tabs and downloads, and keeps what its agent is yet to be told. */
export class SpaceEvents {
  readonly untold: News[] = []
  readonly downloading: string[] = []
  /** New tabs that may yet turn out to be downloads. */
  private readonly unannounced = new Set<Tab>()

  constructor(
    private readonly space: TabGroup & Downloader,
    private readonly downloads: Downloads,
  ) {}

  tell(news: News): void {
    if (userControls(this.space)) return
    if (this.untold.length < MOST_NEWS) this.untold.push(news)
    this.activity?.noteEffect(news.kind === 'tab_opened' ? 'tab' : undefined)
  }

  /** The tab becomes the active one when the agent is told, so that an action under way keeps its page. */
  async announce(tab: Tab, url: string): Promise<void> {
    this.unannounced.add(tab)
    if (!url.startsWith('about:')) {
      this.activity?.expect('tab', POPUP_RESPONSE_MS * 2)
      await once(tab.contents, 'did-navigate', { signal: AbortSignal.timeout(POPUP_RESPONSE_MS) }).catch(() => {})
    }
    if (this.unannounced.delete(tab)) this.tell({ kind: 'tab_opened', tabId: tab.id })
  }

  receiveDownload(item: DownloadItem, tab: Tab): void {
    const { path, saved } = this.downloads.accept(item, this.space, tab.view?.outcome.isAnswerToForm(item.getURL()))
    this.downloading.push(path)
    this.activity?.noteEffect('download')
    const isEmpty = tab.contents.getURL() === ''
    // A tab that was opened only to fetch the file has nothing to show.
    const isSpare = isEmpty && tab.opener !== undefined
    if (isEmpty && tab.isUsers) tab.view?.forgetAwaited()
    if (isSpare && tab.isUsers) this.space.selectTab(tab.opener!.id)
    if (isSpare && this.unannounced.delete(tab)) this.activity?.noteEffect('tab')
    const end = (news: News): void => {
      this.downloading.splice(this.downloading.indexOf(path), 1)
      if (isSpare && tab.view?.contents.getURL() === '') tab.space.closeTab(tab.id)
      if (this.activity) this.activity.download = news.kind === 'download' ? 'saved' : 'broken'
      this.tell(news)
    }
    saved.then(
      (file) => end({ kind: 'download', file }),
      (error: unknown) => end({ kind: 'note', text: messageOf(error) }),
    )
  }

  /** The action waits no longer for the file, and a tab that was opened only to fetch it closes. */
  noteStoppedDownload(tab: Tab): void {
    this.activity?.noteEffect('download')
    if (tab.contents.getURL() !== '' || !tab.opener) return
    if (this.unannounced.delete(tab)) this.activity?.noteEffect('tab')
    setImmediate(() => tab.space.closeTab(tab.id))
  }

  private get activity(): Activity | undefined {
    return this.space.activeTab?.link?.attached?.activity
  }
}
