import { Gate } from '../../gate/gate.ts'
import { Logins } from '../../gate/logins.ts'
import { Pauses } from '../../gate/pauses.ts'
import { Permissions } from '../../gate/permissions.ts'
import { siteAt } from '../../policy/sites.ts'
import { systemKeyring } from '../../store/keyring.ts'
import { LoginStore } from '../../store/login-store.ts'
import { PermissionStore } from '../../store/permission-store.ts'
import { requestJudge } from '../request-routing.ts'
import type { BrowsingServices } from './browsing.ts'

export interface SafetyServices extends BrowsingServices {
  gate: Gate
  pauses: Pauses
  permissions: Permissions
  logins: LoginStore
}

export function safetyServices(earlier: BrowsingServices): SafetyServices {
  const { database, trusted, spaces } = earlier
  const pauses = new Pauses()
  const permissions = new Permissions(trusted, new PermissionStore(database))
  const logins = new LoginStore(database, systemKeyring)
  const gate = new Gate(pauses, permissions, new Logins(logins))
  spaces.judgeRequest = requestJudge(spaces, gate, permissions)
  spaces.on('signedIn', (url) => permissions.noteSignIn(siteAt(url)))
  return { ...earlier, gate, pauses, permissions, logins }
}
