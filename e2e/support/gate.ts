import { Gate } from '../../src/main/safety/gate/gate.ts'
import { Logins } from '../../src/main/safety/gate/logins.ts'
import { Pauses } from '../../src/main/safety/gate/pauses.ts'
import { Permissions } from '../../src/main/safety/gate/permissions.ts'

/** The real gate, with nothing remembered or saved. */
export const plainGate = (trusted: string[]) => new Gate(new Pauses(), new Permissions(trusted), new Logins())
