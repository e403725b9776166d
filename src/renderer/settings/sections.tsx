import {
  Brain,
  EyeOff,
  Import,
  Info,
  Keyboard,
  KeyRound,
  ListChecks,
  Plug,
  ShieldCheck,
  SlidersHorizontal,
  Users,
  Zap,
  type LucideIcon,
} from 'lucide-react'
import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { ModelChooser } from '../model/ModelChooser.tsx'
import { TaskSettings } from '../tasks/TaskSettings.tsx'
import { Profiles } from '../spaces/settings/Profiles.tsx'
import { SitePermissions } from '../spaces/settings/SitePermissions.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'
import { Updates } from '../upkeep/Updates.tsx'
import { ActionCache } from './ActionCache.tsx'
import { General } from './General.tsx'
import { Importing } from './Importing.tsx'
import { Logins } from './Logins.tsx'
import { OutsideAgents } from './OutsideAgents.tsx'
import { Permissions } from './Permissions.tsx'
import { Privacy } from './Privacy.tsx'
import { Shortcuts } from './Shortcuts.tsx'

interface Section {
  id: string
  title: string
  icon: LucideIcon
  content: (state: WindowState) => ReactNode
}

export const SECTIONS: Section[] = [
  {
    id: 'general',
    title: 'General',
    icon: SlidersHorizontal,
    content: () => <General />,
  },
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
  { id: 'tasks', title: 'Tasks', icon: ListChecks, content: () => <TaskSettings /> },
  { id: 'profiles', title: 'Profiles', icon: Users, content: () => <Profiles /> },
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
    content: (state) => (
      <>
        <Permissions permissions={state.permissions} />
        <SitePermissions />
      </>
    ),
  },
  {
    id: 'privacy',
    title: 'Privacy',
    icon: EyeOff,
    content: () => <Privacy />,
  },
  { id: 'cache', title: 'Action cache', icon: Zap, content: () => <ActionCache /> },
  { id: 'import', title: 'Import', icon: Import, content: () => <Importing /> },
  { id: 'shortcuts', title: 'Shortcuts', icon: Keyboard, content: () => <Shortcuts /> },
  {
    id: 'outside',
    title: 'Outside agents',
    icon: Plug,
    content: (state) => <OutsideAgents {...state.outsideAgents} />,
  },
  { id: 'about', title: 'About', icon: Info, content: () => <Updates /> },
]
