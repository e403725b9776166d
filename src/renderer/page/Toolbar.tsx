import { ArrowLeft, ArrowRight, Eye, RotateCw, ScanText, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TabState } from '../../shared/browser/space.ts'
import { ToolbarEnd, ToolbarStart } from '../app/ToolbarEnds.tsx'
import { attempt, send } from '../commands/send.ts'
import { watchThis } from '../routines/watch/watching.ts'
import { FillButton } from '../passwords/FillButton.tsx'
import { openInspector } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { AddressBar } from '../address/AddressBar.tsx'
import { DownloadsButton } from './downloads/DownloadsButton.tsx'
import { PageChips } from './PageChips.tsx'
import type { CommandInput } from '../../shared/commands.ts'

const travel = (to: CommandInput<'travel'>['to']) => () => send('travel', { to })

export function Toolbar({ tab, readOnly }: { tab: TabState | undefined; readOnly: boolean }): ReactNode {
  const ownTab = readOnly ? undefined : tab
  return (
    <div className="toolbar">
      <ToolbarStart />
      <IconButton icon={ArrowLeft} label="Back" disabled={!ownTab?.canGoBack} onClick={travel('back')} />
      <IconButton icon={ArrowRight} label="Forward" disabled={!ownTab?.canGoForward} onClick={travel('forward')} />
      {ownTab?.loading ? (
        <IconButton icon={X} label="Cancel loading" onClick={travel('stop')} />
      ) : (
        <IconButton icon={RotateCw} label="Reload" disabled={!ownTab?.url} onClick={travel('reload')} />
      )}
      <AddressBar tab={tab} />
      {ownTab && <FillButton tab={ownTab} />}
      {ownTab && <PageChips tab={ownTab} />}
      <DownloadsButton />
      <IconButton
        className="inspect-button"
        icon={Eye}
        label="Watch this"
        disabled={!ownTab?.url || ownTab.error !== undefined}
        onClick={() => attempt(watchThis)}
      />
      <IconButton
        className="inspect-button"
        icon={ScanText}
        label="Show what an agent reads"
        disabled={!tab?.url || tab.error !== undefined}
        onClick={() => attempt(openInspector)}
      />
      <ToolbarEnd />
    </div>
  )
}
