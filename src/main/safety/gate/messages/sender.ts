import type { AgentTab } from '../../../browser/spaces/agent-space.ts'
import type { Page } from '../../../page/page.ts'

export interface Sender {
  /** Names the cookie jar that the message is sent with. */
  jar: string
  /** For a worker's message, the tab in which the agent last acted on the worker's site. */
  tab?: AgentTab
  /** Present while an agent controls the tab. */
  page?: Page
  isWorker?: boolean
}
