import { Gate } from '../../safety/gate/gate.ts'
import { Logins } from '../../safety/gate/logins.ts'
import { Pauses } from '../../safety/gate/pauses.ts'
import { Permissions } from '../../safety/gate/permissions.ts'
import { warmUp } from '../../safety/gate/warm-up.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import { systemKeyring } from '../../store/safety/keyring.ts'
import { LoginStore } from '../../store/safety/login-store.ts'
import { PermissionStore } from '../../store/safety/permission-store.ts'
import { requestJudge } from '../../safety/gate/requests/request-routing.ts'
import type { BrowsingServices } from './browsing.ts'

/** The window has been drawn by then. */
const IDLE_AFTER_MS = 1000

export interface SafetyServices extends BrowsingServices {
  gate: Gate
  pauses: Pauses
  permissions: Permissions
  logins: LoginStore
  /** Call once every profile has lost all of its site data. A site with a saved login stays signed in. */
  forgetSignIns(): void
}

export function safetyServices(earlier: BrowsingServices): SafetyServices {
  const { database, trusted, spaces } = earlier
  const pauses = new Pauses()
  const permissions = new Permissions(trusted, new PermissionStore(database))
  const logins = new LoginStore(database, systemKeyring)
  const gate = new Gate(pauses, permissions, new Logins(logins))
  spaces.judgeRequest = requestJudge(spaces, gate, permissions)
  spaces.on('signedIn', (url) => permissions.noteSignIn(registrableDomain(url)))
  setTimeout(() => void warmUp(), IDLE_AFTER_MS)

  function forgetSignIns(): void {
    // An open page may still show private data, or hold a token in memory.
    const inUse = [...logins.all().map(({ origin }) => origin), ...spaces.tabs.map(({ url }) => url)]
    permissions.forgetSignInsBut(new Set(inUse.filter((url) => url.startsWith('http')).map(registrableDomain)))
  }
  return { ...earlier, gate, pauses, permissions, logins, forgetSignIns }
}
