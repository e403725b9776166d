import { create } from 'zustand'
import type { Notices } from '../../shared/bridge.ts'

const AIM_DURATION_MS = 1200

interface LiveStore {
  picture?: Notices['picture']
  aim?: Notices['aim']
}

/** What an agent's tab looks like. A store of its own, since pictures arrive many times a second. */
export const useLive = create<LiveStore>(() => ({}))

let aimTimer: number | undefined

export function receiveAim(aim: Notices['aim']): void {
  useLive.setState({ aim })
  window.clearTimeout(aimTimer)
  aimTimer = window.setTimeout(() => useLive.setState({ aim: undefined }), AIM_DURATION_MS)
}
