import { KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { send } from '../commands/send.ts'
import { activeSpace, useAppState } from '../state/window.ts'
import { userOf } from './names.ts'

/** The saved logins that can answer the active tab's HTTP authentication. */
export function SavedAnswers({ origin }: { origin: string | undefined }): ReactNode {
  const logins = useAppState((state) => state.logins)
  const tabId = useAppState((state) => activeSpace(state)?.activeTabId)!
  return logins
    .filter((login) => login.origin === origin)
    .map((login) => (
      <button
        key={login.id}
        type="button"
        className="button"
        onClick={() => send('authenticateWithLogin', { tabId, id: login.id })}
      >
        <KeyRound /> <span className="clip">Use saved login: {userOf(login)}</span>
      </button>
    ))
}
