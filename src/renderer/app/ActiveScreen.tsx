import { createElement, lazy, Suspense, type ComponentType, type ReactNode } from 'react'
import type { ScreenName } from '../../shared/app-commands.ts'
import { useWindow } from '../state/window.ts'
import { Boundary } from './Boundary.tsx'

const SCREENS: Record<ScreenName, ComponentType> = {
  bookmarks: lazy(async () => ({ default: (await import('../library/Bookmarks.tsx')).Bookmarks })),
  downloads: lazy(async () => ({ default: (await import('../page/downloads/Downloads.tsx')).Downloads })),
  overview: lazy(async () => ({ default: (await import('../spaces/Overview.tsx')).Overview })),
  history: lazy(async () => ({ default: (await import('../library/History.tsx')).History })),
  routines: lazy(async () => ({ default: (await import('../routines/Routines.tsx')).Routines })),
  settings: lazy(async () => ({ default: (await import('../settings/Settings.tsx')).Settings })),
}

/** The screen that `openScreen` put in the page's place. Each is loaded when it is first opened. */
export function ActiveScreen(): ReactNode {
  const name = useWindow((store) => store.screen?.name)
  const screen = name && SCREENS[name]
  return (
    <Boundary key={name}>
      <Suspense>{screen && createElement(screen)}</Suspense>
    </Boundary>
  )
}
