import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { ModelChooser } from '../model/ModelChooser.tsx'
import { closeSettings } from '../state/window.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { OutsideAgents } from './OutsideAgents.tsx'
import './settings.css'

export function Settings({ state }: { state: WindowState }): ReactNode {
  return (
    <section className="settings stack" aria-label="Settings">
      <header className="row">
        <h1 className="grow">Settings</h1>
        <IconButton icon={X} label="Close settings" onClick={closeSettings} />
      </header>
      <section className="stack" aria-label="Model">
        <h2>Model</h2>
        <ModelChooser model={state.model} />
      </section>
      <OutsideAgents {...state.outsideAgents} />
    </section>
  )
}
