import type { ReactNode } from 'react'
import { AGENT_VIEWPORT, type Size, type TabState } from '../../shared/browser/space.ts'
import { useLive } from '../state/live.ts'
import { PagePicture } from './PagePicture.tsx'

export function LivePicture({ tab, size = AGENT_VIEWPORT }: { tab: TabState | undefined; size?: Size }): ReactNode {
  const { picture, aim } = useLive()
  const highlight = aim && aim.tabId === tab?.id ? { box: aim.box, label: 'Where the agent is acting' } : undefined
  return (
    <PagePicture size={size} maxWidth={size.width} highlight={highlight}>
      {picture && picture.tabId === tab?.id ? (
        <img src={picture.url} alt="Live picture of the agent’s tab" draggable={false} />
      ) : (
        <p className="hint">{tab?.url ? 'Waiting for a picture of the page…' : 'No page is open here yet.'}</p>
      )}
    </PagePicture>
  )
}
