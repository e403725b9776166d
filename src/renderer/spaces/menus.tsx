import {
  Archive,
  ArrowDown,
  ArrowUp,
  Bookmark,
  Copy,
  CopyX,
  EyeOff,
  FolderInput,
  Link,
  Moon,
  Pencil,
  Pin,
  PinOff,
  Plus,
  SquarePlus,
  UserRound,
  Users,
  Volume2,
  VolumeX,
  X,
} from 'lucide-react'
import { isKept, userControls, type Profile, type SpaceState, type TabState } from '../../shared/browser/space.ts'
import { announce, editSpace } from '../state/browsing.ts'
import { attempt, send } from '../commands/send.ts'
import { go } from '../commands/navigation.ts'
import { openScreen, useWindow } from '../state/window.ts'
import { confirm } from '../ui/floating/confirm.tsx'
import type { MenuEntry } from '../ui/floating/Menu.tsx'

export type Destination = Pick<SpaceState, 'id' | 'name' | 'colour'>

/** Moves a row of the sidebar up (-1) or down (1). */
interface Mover {
  canMove(by: number): boolean
  move: (by: number) => void
}

/** Makes the mover of the row at `index`, which must stay between `first` and `last`. */
export function moverOf(index: number, first: number, last: number, moveTo: (index: number) => void): Mover {
  const canMove = (by: number): boolean => index + by >= first && index + by <= last
  function move(by: number): void {
    if (!canMove(by)) return
    moveTo(index + by)
    announce(`Moved to place ${index + by + 1}`)
  }
  return { canMove, move }
}

function moveItems(mover: Mover): MenuEntry[] {
  const moving = (by: number): object => ({ disabled: !mover.canMove(by), onSelect: () => mover.move(by) })
  return [
    { label: 'Move up', icon: ArrowUp, shortcut: 'Alt+↑', ...moving(-1) },
    { label: 'Move down', icon: ArrowDown, shortcut: 'Alt+↓', ...moving(1) },
  ]
}

export function tabMenu(tab: TabState, isShown: boolean, mover: Mover, others: Destination[]): MenuEntry[] {
  const { id: tabId, pinned, muted, url, asleep } = tab
  const destinations = others.map(({ id, name, colour }) => ({
    label: name,
    icon: <span className="colour-dot" data-colour={colour} />,
    onSelect: () => send('moveTab', { tabId, spaceId: id }),
  }))
  return [
    { label: pinned ? 'Unpin' : 'Pin', icon: pinned ? PinOff : Pin, onSelect: () => send('togglePinned', { tabId }) },
    {
      label: muted ? 'Unmute' : 'Mute',
      icon: muted ? Volume2 : VolumeX,
      onSelect: () => send('toggleMuted', { tabId }),
    },
    { label: 'Duplicate', icon: Copy, disabled: !url, onSelect: () => send('duplicateTab', { tabId }) },
    { label: 'Copy address', icon: Link, disabled: !url, onSelect: () => send('copyAddress', { tabId }) },
    {
      label: 'Put to sleep',
      icon: Moon,
      disabled: !url || asleep || isShown,
      onSelect: () => send('sleepTab', { tabId }),
    },
    'separator',
    ...moveItems(mover),
    others.length > 0 && { label: 'Move to Space', icon: FolderInput, items: destinations },
    'separator',
    { label: 'Close other tabs', icon: CopyX, onSelect: () => send('closeOtherTabs', { tabId }) },
    { label: 'Close tab', icon: X, onSelect: () => send('closeTab', { tabId }) },
  ]
}

/** Asks first if a task is at work there, because reopening the Space would not restart the task. */
export function closeSpace({ id: spaceId, owner }: SpaceState): void {
  attempt(async () => {
    const question = { title: 'Stop this task?', description: 'Closing its Space stops it.', action: 'Stop and close' }
    if (owner !== 'task' || (await confirm({ ...question, danger: true })))
      await window.errand.call('closeSpace', { spaceId })
  })
}

export function spaceMenu(space: SpaceState, mover: Mover): MenuEntry[] {
  const { id: spaceId, owner, finishedAt, signedOut, tabs } = space
  function addTab(): void {
    if (useWindow.getState().state?.activeSpaceId !== spaceId) send('showSpace', { spaceId })
    go('newTab', {})
  }
  const isArchivable = owner === 'user' && !signedOut && tabs.some(({ url }) => url)
  return [
    userControls(space) && finishedAt === undefined && { label: 'New tab', icon: Plus, onSelect: addTab },
    finishedAt !== undefined && {
      label: 'Keep this Space',
      icon: Bookmark,
      onSelect: () => send('editSpace', { spaceId }),
    },
    owner === 'user' && { label: 'Name and colour…', icon: Pencil, shortcut: 'F2', onSelect: () => editSpace(spaceId) },
    'separator',
    ...(isKept(space) ? moveItems(mover) : []),
    'separator',
    {
      label: isArchivable ? 'Close and archive' : 'Close Space',
      icon: isArchivable ? Archive : X,
      onSelect: () => closeSpace(space),
    },
  ]
}

export function newSpaceMenu(profiles: Profile[]): MenuEntry[] {
  const inProfiles = profiles.map(({ id, name }) => ({
    label: `New Space in ${name}`,
    icon: UserRound,
    onSelect: () => go('newSpace', { profileId: id }),
  }))
  return [
    ...(profiles.length > 1
      ? inProfiles
      : [{ label: 'New Space', icon: SquarePlus, onSelect: () => go('newSpace', {}) }]),
    { label: 'New signed-out Space', icon: EyeOff, onSelect: () => go('newSpace', { signedOut: true }) },
    'separator',
    { label: 'Profiles…', icon: Users, onSelect: () => openScreen('settings', 'profiles') },
  ]
}
