import { createElement, type ComponentType, type ReactNode } from 'react'
import type { ScreenName } from '../../shared/browser/app-commands.ts'
import { useWindow } from '../state/window.ts'
import { onDemand } from '../ui/onDemand.tsx'
import { ErrorBoundary } from './ErrorBoundary.tsx'

const SCREENS: Record<ScreenName, ComponentType> = {
  bookmarks: onDemand(async () => (await import('../library/Bookmarks.tsx')).Bookmarks),
  downloads: onDemand(async () => (await import('../page/downloads/Downloads.tsx')).Downloads),
  overview: onDemand(async () => (await import('../spaces/Overview.tsx')).Overview),
  history: onDemand(async () => (await import('../library/History.tsx')).History),
  result: onDemand(async () => (await import('../result/ResultPage.tsx')).ResultPage),
  routines: onDemand(async () => (await import('../routines/Routines.tsx')).Routines),
  settings: onDemand(async () => (await import('../settings/Settings.tsx')).Settings),
}

/** The screen that `openScreen` put in the page's place. Each is loaded when it is first opened. */
export function ActiveScreen(): ReactNode {
  const name = useWindow((store) => store.screen?.name)
  const screen = name && SCREENS[name]
  return <ErrorBoundary key={name}>{screen && createElement(screen)}</ErrorBoundary>
}
