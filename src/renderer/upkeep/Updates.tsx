import type { ReactNode } from 'react'
import type { UpdateState } from '../../shared/bridge.ts'
import { send } from '../commands/send.ts'
import { useAppState } from '../state/window.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'
import { Switch } from '../ui/controls/Switch.tsx'
import { WebLink } from '../ui/controls/WebLink.tsx'

const DAILY = 'Check for updates every day'
const INSTALL = 'Install updates'
const HOW = {
  atQuit: 'Errand downloads each new version, and installs it when you quit.',
  withPassword: 'Errand downloads each new version, and tells you when it is ready. Installing asks for your password.',
}

function Finding({ found, installation }: UpdateState): ReactNode {
  const link = found?.kind === 'newer' && <WebLink href={found.url}>Get Errand {found.version}</WebLink>
  switch (installation?.kind) {
    case 'downloading':
      return `Downloading Errand ${installation.version}…`
    case 'ready':
      return `Errand ${installation.version} is ready. Your tabs come back after the restart.`
    case 'installing':
      return `Installing Errand ${installation.version}…`
    case 'failed':
      return (
        <>
          The update was not installed. {installation.reason} {link}
        </>
      )
    default:
      return (
        link ||
        (found?.kind === 'failed' ? `The check failed. ${found.reason}` : found && 'This is the latest version.')
      )
  }
}

export function Updates(): ReactNode {
  const update = useAppState((state) => state.update)
  const { version, canCheck, canInstall, isOn, installs, installation } = update
  const action =
    installation?.kind === 'ready' ? (
      <button className="button primary" onClick={() => send('restartToUpdate', undefined)}>
        Restart to update
      </button>
    ) : (
      <button className="button" onClick={() => send('checkForUpdate', undefined)}>
        {installation?.kind === 'failed' ? 'Try again' : 'Check now'}
      </button>
    )
  return (
    <SettingsSection
      title="Updates"
      description={`This is Errand ${version}. A browser needs its security fixes, so keep it current.`}
      action={canCheck && action}
    >
      {canCheck ? (
        <ul className="list">
          <ListRow title={DAILY} detail="Errand asks for the latest version's number, and sends nothing about you.">
            <Switch label={DAILY} checked={isOn} onChange={(on) => send('chooseUpdates', { isOn: on, installs })} />
          </ListRow>
          {canInstall && (
            <ListRow title={INSTALL} detail={HOW[canInstall]}>
              <Switch
                label={INSTALL}
                checked={installs}
                onChange={(on) => send('chooseUpdates', { isOn: isOn || on, installs: on })}
              />
            </ListRow>
          )}
        </ul>
      ) : (
        <p>This copy was installed with git or npm. Update it the same way.</p>
      )}
      <p role="status">
        <Finding {...update} />
      </p>
    </SettingsSection>
  )
}
