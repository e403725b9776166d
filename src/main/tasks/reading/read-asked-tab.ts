import { done, linesIn } from '../../../shared/results/result.ts'
import type { AskedTab } from '../../../shared/tasks/asked-tab.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'
import type { Gate } from '../../safety/gate/gate.ts'
import type { PageContent } from './sources.ts'

/** Reads one of the user's tabs for the task of `space`, with the secrets of both hidden. */
export async function readAskedTab(
  { spaces, gate }: { spaces: Spaces; gate: Gate },
  { space, signal }: { space: Space; signal: AbortSignal },
  { tabId, url, title }: AskedTab,
): Promise<PageContent> {
  const { secrets } = space
  const tab = spaces.tab(tabId)
  const requireSamePage = (): void => {
    if (tab.url !== url && secrets.hide(tab.url) !== url) throw new Error('Its tab now shows another page.')
  }
  secrets.addAllOf(spaces.withTab(tabId).secrets)
  requireSamePage()
  const { lines, isCut } = await spaces.readTab(tab, signal)
  requireSamePage()
  const read = { ...done({ kind: 'lines', lines }), page: { url, title } }
  return { lines: linesIn(gate.guardOf(space).dependencies.logins.annotate(secrets, read).items), isCut }
}
