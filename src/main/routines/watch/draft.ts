import type { WatchDraft } from '../../../shared/routines/watch.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { storableUrl } from '../../browser/library/storable.ts'
import type { Space } from '../../browser/spaces/space.ts'
import { literal } from '../language/placeholders.ts'
import { printInstruction } from '../language/print.ts'
import { pickReading } from '../pick/pick.ts'

/** Has the user point at something in the Space's page, and gives the steps that read it again. */
export async function draftWatch(space: Space, script: string, signal: AbortSignal): Promise<WatchDraft | undefined> {
  const tab = space.activeTab
  if (!tab?.isUsers || !storableUrl(tab.url)) throw new Error('Open the web page that you want to watch first.')
  if (space.signedOut) throw new Error('A signed-out Space keeps nothing. Open the page in another Space to watch it.')
  const picked = await pickReading(tab, script, signal)
  if (!picked) return undefined
  const { instruction, shows } = picked
  const url = literal(storableUrl(tab.url)!)
  return {
    name: clip(squash(tab.title) || tab.host, 60),
    steps: [
      printInstruction({ kind: 'action', action: 'navigate', args: { url } }),
      printInstruction(instruction),
    ].join('\n'),
    profileId: space.profileId,
    shows,
    isList: instruction.kind === 'table' && !instruction.where,
  }
}
