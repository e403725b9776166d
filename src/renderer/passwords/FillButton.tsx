import { KeyRound, Settings, Sparkles } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { hostOf } from '../../shared/browser/addresses.ts'
import type { TabState } from '../../shared/browser/space.ts'
import { send } from '../commands/send.ts'
import { openScreen, useAppState } from '../state/window.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { Menu, type MenuEntry } from '../ui/floating/Menu.tsx'
import { userOf } from './names.ts'
import './passwords.css'

/** It is in the toolbar, where a page can neither press it, cover it nor imitate it. */
export function FillButton({ tab: { id: tabId, url } }: { tab: TabState }): ReactNode {
  const offer = useAppState((state) => state.fillOffer)
  if (!offer) return null
  const { origin, form, logins, canSuggest } = offer
  // The form may be in a frame from another site.
  const where = hostOf(origin) === hostOf(url) ? '' : ` at ${hostOf(origin)}`
  const chip = (words: string, onClick?: () => void): ReactElement => (
    <button className="button small fill-button" title={words} onClick={onClick}>
      <KeyRound /> <span className="clip">{words}</span>
    </button>
  )
  const only = logins.length === 1 && form !== 'newPassword' ? logins[0] : undefined
  if (only)
    return chip(`Fill in ${only.username || 'password'}${where}`, () => send('fillLogin', { tabId, id: only.id }))

  const items: MenuEntry[] = [
    ...logins.map((login) => ({
      label: userOf(login) + where,
      icon: KeyRound,
      onSelect: () => send('fillLogin', { tabId, id: login.id }),
    })),
    canSuggest && {
      label: `Suggest a strong password${where}`,
      icon: Sparkles,
      onSelect: () => send('suggestPassword', { tabId, origin }),
    },
    'separator',
    { label: 'Saved logins', icon: Settings, onSelect: () => openScreen('settings', 'logins') },
  ]
  const isQuiet = logins.length === 0 && form === 'password'
  return <Menu items={items}>{isQuiet ? <IconButton icon={KeyRound} label="Passwords" /> : chip('Passwords')}</Menu>
}
