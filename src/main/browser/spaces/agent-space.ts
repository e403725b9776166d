import type { Box, Size } from '../../../shared/browser/space.ts'
import type { ShownLine } from '../../../shared/results/lines.ts'
import type { SavedFile } from '../../../shared/results/sources.ts'
import type { Page } from '../../page/page.ts'
import type { Secrets } from '../../safety/secrets/secrets.ts'

/** Something that happened around the page, to be told with the next result. */
export type News =
  | { kind: 'download'; file: SavedFile }
  | { kind: 'tab_opened'; tabId: string }
  | { kind: 'tab_closed' }
  | { kind: 'note'; text: string }

export interface AgentTab {
  id: string
  url: string
  title: string
  /** How many documents it has loaded. */
  documents: number
  /** When the latest arrived, and when the user last gave it input, by `performance.now()`. */
  navigatedAt: number
  userInputAt: number
  /** When it last gave up its page. */
  closedAt: number
  /** Its page has asked for a passkey, and the user is yet to be told. */
  wantsPasskey?: boolean
}

/** What the gate and the actions may use of a Space. */
export interface AgentSpace {
  readonly id: string
  readonly signedOut: boolean
  /** Names its cookie jar. */
  readonly jar: string
  readonly takenOver: boolean
  /** Aborts when the user takes the Space over, or it closes. */
  readonly lost: AbortSignal
  readonly closed: AbortSignal
  readonly tabs: AgentTab[]
  readonly activeTab: AgentTab | undefined
  /** The paths of the downloads that have begun and not ended. */
  readonly downloading: string[]
  readonly hasNews: boolean
  readonly secrets: Secrets
  readonly viewport: Size

  /** The active tab's page. It opens a tab if there is none. */
  page(): Promise<Page>
  openTab(): unknown
  selectTab(tabId: string): void
  closeTab(tabId: string): void
  takeNews(): News[]
  /** Lets the page be left once, although it warns of unsaved changes. */
  allowLeaving(): void
  /** The lines of a PDF, which is fetched with the Space's cookies. */
  readPdf(url: string, signal: AbortSignal): Promise<ShownLine[]>
  download(url: string): void
  saveFile(name: string, content: string | Uint8Array): Promise<SavedFile>
  printToPdf(): Promise<Uint8Array>
  resize(size: Size): unknown
  /** The IP addresses that the host of `url` stands for. There are none if it is unknown, or a proxy looks it up. */
  resolve?(url: string): Promise<string[]>
  /** Keeps the active tab drawing at full speed while `work` runs. */
  working<Result>(work: () => Promise<Result>): Promise<Result>
  showAim(box: Box): void
}
