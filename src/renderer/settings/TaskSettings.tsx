import type { ReactNode } from 'react'
import type { TaskSettings as Settings } from '../../shared/tasks/settings.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { useAppState } from '../state/window.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

const FIELDS: { name: keyof Settings; title: string; detail: string }[] = [
  { name: 'atOnce', title: 'Tasks at once', detail: 'More than this wait for their turn.' },
  { name: 'steps', title: 'Steps', detail: 'Each click, search or page is one.' },
  { name: 'minutes', title: 'Minutes', detail: 'Waiting for you is not counted.' },
  { name: 'dollars', title: 'Cost in US dollars', detail: 'For models whose price is known.' },
]

export function TaskSettings(): ReactNode {
  const settings = useAppState(({ taskSettings }) => taskSettings)
  const { error, clearError, submit } = useSubmission()

  function save(name: keyof Settings, { valueAsNumber }: HTMLInputElement): void {
    if (valueAsNumber === settings[name]) clearError()
    else submit(() => window.errand.call('changeTaskSettings', { ...settings, [name]: valueAsNumber }))
  }

  return (
    <SettingsSection title="Tasks" description="A task stops when it reaches a limit. You can then let it go on.">
      <ul className="list">
        {FIELDS.map(({ name, title, detail }) => (
          <ListRow key={name} title={title} detail={detail}>
            <input
              className="field task-setting"
              type="number"
              step={name === 'dollars' ? 'any' : 1}
              aria-label={title}
              defaultValue={settings[name]}
              onBlur={({ currentTarget }) => save(name, currentTarget)}
              onKeyDown={({ key, currentTarget }) => key === 'Enter' && save(name, currentTarget)}
            />
          </ListRow>
        ))}
      </ul>
      <ErrorMessage message={error} />
    </SettingsSection>
  )
}
