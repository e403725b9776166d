import { Brain, KeyRound, Plug, ShieldCheck, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { ModelChooser } from '../model/ModelChooser.tsx'
import { SettingsSection } from '../ui/SettingsSection.tsx'
import { Logins } from './Logins.tsx'
import { OutsideAgents } from './OutsideAgents.tsx'
import { Permissions } from './Permissions.tsx'

interface Section {
  id: string
  title: string
  icon: LucideIcon
  content: (state: WindowState) => ReactNode
}

export const SECTIONS: Section[] = [
  {
    id: 'model',
    title: 'Model',
    icon: Brain,
    content: (state) => (
      <SettingsSection title="Model" description="The model reads pages and decides each step of a task.">
        <ModelChooser model={state.model} />
      </SettingsSection>
    ),
  },
  {
    id: 'logins',
    title: 'Logins',
    icon: KeyRound,
    content: (state) => <Logins logins={state.logins} />,
  },
  {
    id: 'permissions',
    title: 'Permissions',
    icon: ShieldCheck,
    content: (state) => <Permissions permissions={state.permissions} />,
  },
  {
    id: 'outside',
    title: 'Outside agents',
    icon: Plug,
    content: (state) => <OutsideAgents {...state.outsideAgents} />,
  },
]
