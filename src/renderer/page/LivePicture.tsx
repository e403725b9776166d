import type { CSSProperties, ReactNode } from 'react'
import { AGENT_VIEWPORT, type Box, type TabState } from '../../shared/space.ts'
import { useLive } from '../state/live.ts'

/** In percentages, so that the box scales with the picture. */
function placeOnPicture(box: Box): CSSProperties {
  const { width, height } = AGENT_VIEWPORT
  return {
    left: `${(100 * box.x) / width}%`,
    top: `${(100 * box.y) / height}%`,
    width: `${(100 * box.width) / width}%`,
    height: `${(100 * box.height) / height}%`,
  }
}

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
        {aim && aim.tabId === tab?.id && <div className="live-aim" style={placeOnPicture(aim.box)} />}
      </div>
    </div>
  )
}
