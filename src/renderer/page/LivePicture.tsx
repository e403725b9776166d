import type { ReactNode } from 'react'
import { AGENT_VIEWPORT, type TabState } from '../../shared/browser/space.ts'
import { useLive } from '../state/live.ts'
import { placeOnPicture } from '../ui/floating/placement.ts'

export function LivePicture({ tab }: { tab: TabState | undefined }): ReactNode {
  const { picture, aim } = useLive()
  const { width, height } = AGENT_VIEWPORT
  return (
    <div className="live">
      <div
        className="live-frame"
        style={{ aspectRatio: width / height, width: `min(100cqw, ${(100 * width) / height}cqh, ${width}px)` }}
      >
        {picture && picture.tabId === tab?.id ? (
          <img src={picture.url} alt="Live picture of the agent’s tab" draggable={false} />
        ) : (
          <p className="hint">{tab?.url ? 'Waiting for a picture of the page…' : 'No page is open here yet.'}</p>
        )}
        {aim && aim.tabId === tab?.id && (
          <div
            className="live-aim"
            role="img"
            aria-label="Where the agent is acting"
            style={placeOnPicture(aim.box, AGENT_VIEWPORT)}
          />
        )}
      </div>
    </div>
  )
}
