import type { ReactNode } from 'react'
import type { UpdateState } from '../../shared/bridge.ts'
import { send } from '../commands/send.ts'
import { useAppState } from '../state/window.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'
import { Switch } from '../ui/controls/Switch.tsx'
import { WebLink } from '../ui/controls/WebLink.tsx'

const DAILY = 'Check for updates every day'

function Finding({ found }: Pick<UpdateState, 'found'>): ReactNode {
  if (found?.kind === 'newer') return <WebLink href={found.url}>Get Errand {found.version}</WebLink>
  return found?.kind === 'failed' ? `The check failed. ${found.reason}` : found && 'This is the latest version.'
}

export function Updates(): ReactNode {
  const { version, canCheck, isOn, found } = useAppState(({ update }) => update)
  const checkNow = (
    <button className="button" onClick={() => send('checkForUpdate', undefined)}>
      Check now
    </button>
  )
  return (
    <SettingsSection
      title="Updates"
      description={`This is Errand ${version}. A browser needs its security fixes, so keep it current.`}
      action={canCheck && checkNow}
    >
      {canCheck ? (
        <ul className="list">
          <ListRow title={DAILY} detail="Errand asks for the latest version's number, and sends nothing about you.">
            <Switch label={DAILY} checked={isOn} onChange={(checked) => send('setUpdateCheck', { isOn: checked })} />
          </ListRow>
        </ul>
      ) : (
        <p>This copy was installed with git or npm. Update it the same way.</p>
      )}
      <p role="status">
        <Finding found={found} />
      </p>
    </SettingsSection>
  )
}
