import type { ReactNode } from 'react'
import { AGENT_VIEWPORT, type SpaceState, type TabState } from '../../shared/browser/space.ts'
import { go } from '../commands/navigation.ts'
import { useLive } from '../state/live.ts'
import { confirm } from '../ui/floating/confirm.tsx'
import { PagePicture } from './PagePicture.tsx'

async function offerTakeOver(spaceId: string): Promise<void> {
  const description =
    'This is a picture of the agent’s page. Take over to use the page yourself. The agent waits until you hand it back.'
  if (await confirm({ title: 'Use this page yourself?', description, action: 'Take over' })) go('takeOver', { spaceId })
}

export function LivePicture({ space, tab }: { space: SpaceState; tab: TabState | undefined }): ReactNode {
  const size = space.viewport ?? AGENT_VIEWPORT
  const { picture, aim } = useLive()
  const highlight = aim && aim.tabId === tab?.id ? { box: aim.box, label: 'Where the agent is acting' } : undefined
  return (
    <PagePicture size={size} maxWidth={size.width} highlight={highlight}>
      {picture && picture.tabId === tab?.id ? (
        <img
          src={picture.url}
          alt="Live picture of the agent’s tab"
          draggable={false}
          onClick={() => void offerTakeOver(space.id)}
        />
      ) : (
        <p className="hint">{tab?.url ? 'Waiting for a picture of the page…' : 'No page is open here yet.'}</p>
      )}
    </PagePicture>
  )
}
