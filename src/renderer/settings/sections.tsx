import {
  Brain,
  Contact,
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
import type { ComponentType, ReactNode } from 'react'
import { ModelChooser } from '../model/ModelChooser.tsx'
import { Logins } from '../passwords/Logins.tsx'
import { OfferSettings } from '../passwords/OfferSettings.tsx'
import { openOverlay } from '../state/overlay.ts'
import { BlockingSettings } from '../page/Blocking.tsx'
import { useAppState } from '../state/window.ts'
import { TaskSettings } from './TaskSettings.tsx'
import { Profiles } from '../spaces/settings/Profiles.tsx'
import { SitePermissions } from '../spaces/settings/SitePermissions.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'
import { Updates } from '../upkeep/Updates.tsx'
import { ActionCache } from './ActionCache.tsx'
import { Browsing } from './Browsing.tsx'
import { Details } from './Details.tsx'
import { General } from './General.tsx'
import { Importing } from './Importing.tsx'
import { OutsideAgents } from './OutsideAgents.tsx'
import { Permissions } from './Permissions.tsx'
import { Privacy } from './Privacy.tsx'
import { Shortcuts } from './Shortcuts.tsx'

function Model(): ReactNode {
  return (
    <SettingsSection title="Model" description="The model reads pages and decides each step of a task.">
      <ModelChooser model={useAppState((state) => state.model)} />
    </SettingsSection>
  )
}

function FromBrowser(): ReactNode {
  return (
    <SettingsSection
      title="From another browser"
      description="Sign-ins, passwords, bookmarks and history from Chrome, Edge, Brave, Chromium, Firefox or Safari."
      action={
        <button className="button primary" onClick={() => openOverlay({ name: 'moveIn' })}>
          Import from your browser
        </button>
      }
    />
  )
}

export const SECTIONS: { id: string; title: string; icon: LucideIcon; panels: ComponentType[] }[] = [
  { id: 'general', title: 'General', icon: SlidersHorizontal, panels: [General, Browsing] },
  { id: 'model', title: 'Model', icon: Brain, panels: [Model] },
  { id: 'tasks', title: 'Tasks', icon: ListChecks, panels: [TaskSettings] },
  { id: 'profiles', title: 'Profiles', icon: Users, panels: [Profiles] },
  { id: 'logins', title: 'Logins', icon: KeyRound, panels: [OfferSettings, Logins] },
  { id: 'details', title: 'Your details', icon: Contact, panels: [Details] },
  { id: 'permissions', title: 'Permissions', icon: ShieldCheck, panels: [Permissions, SitePermissions] },
  { id: 'privacy', title: 'Privacy', icon: EyeOff, panels: [BlockingSettings, Privacy] },
  { id: 'cache', title: 'Remembered buttons', icon: Zap, panels: [ActionCache] },
  { id: 'import', title: 'Import', icon: Import, panels: [FromBrowser, Importing] },
  { id: 'shortcuts', title: 'Shortcuts', icon: Keyboard, panels: [Shortcuts] },
  { id: 'outside', title: 'Outside agents', icon: Plug, panels: [OutsideAgents] },
  { id: 'about', title: 'About', icon: Info, panels: [Updates] },
]
