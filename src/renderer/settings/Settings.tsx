import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { ModelChooser } from '../model/ModelChooser.tsx'
import { showPage, useAppState } from '../state/window.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { Logins } from './Logins.tsx'
import { OutsideAgents } from './OutsideAgents.tsx'
import { Permissions } from './Permissions.tsx'
import './settings.css'

export function Settings(_: { state?: WindowState }): ReactNode {
  const state = useAppState((all) => all)
  return (
    <section className="settings stack" aria-label="Settings">
      <header className="row">
        <h1 className="grow">Settings</h1>
        <IconButton icon={X} label="Close settings" onClick={showPage} />
      </header>
      <section className="stack" aria-label="Model">
        <h2>Model</h2>
        <ModelChooser model={state.model} />
      </section>
      <Logins logins={state.logins} />
      <Permissions permissions={state.permissions} />
      <OutsideAgents {...state.outsideAgents} />
    </section>
  )
}
