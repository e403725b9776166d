import { createElement, type ReactNode } from 'react'
import { openScreen, useWindow } from '../state/window.ts'
import { Screen } from '../ui/screens/Screen.tsx'
import { SECTIONS } from './sections.tsx'
import './settings.css'

export function Settings(): ReactNode {
  const wanted = useWindow((store) => store.screen?.section)
  const current = SECTIONS.find(({ id }) => id === wanted) ?? SECTIONS[0]!
  return (
    <Screen title="Settings" wide>
      <div className="settings">
        <nav aria-label="Sections of Settings">
          {SECTIONS.map(({ id, title, icon: Icon }) => (
            <button key={id} aria-current={id === current.id && 'page'} onClick={() => openScreen('settings', id)}>
              <Icon /> {title}
            </button>
          ))}
        </nav>
        <div key={current.id} className="settings-content stack">
          {current.panels.map((panel, key) => createElement(panel, { key }))}
        </div>
      </div>
    </Screen>
  )
}
