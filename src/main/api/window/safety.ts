import { webAddress } from '../../../shared/browser/addresses.ts'
import type { safetyCommands, SafetyState } from '../../../shared/bridge/safety.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import type { Services } from '../services.ts'
import type { WindowPart } from './part.ts'

export function safetyPart(
  { spaces, pauses, permissions, logins, changed }: Services,
  main: MainWindow,
): WindowPart<typeof safetyCommands, SafetyState> {
  pauses.on('changed', changed).on('raised', ({ title }) => main.askForAttention(title))
  return {
    state: () => ({ pauses: pauses.all, permissions: permissions.all, logins: logins.all() }),
    commands: {
      approve: ({ pauseId, remember }) => pauses.answer(pauseId, { kind: 'approved', remember }),
      deny: ({ pauseId, note }) => pauses.answer(pauseId, { kind: 'denied', note }),
      reply: ({ pauseId, text }) => pauses.answer(pauseId, { kind: 'replied', text }),
      takeOver({ spaceId }) {
        const space = spaces.get(spaceId)
        space.takeOver()
        pauses.answerIn(spaceId, { kind: 'took_over' })
        spaces.show(space)
      },
      handBack({ spaceId }) {
        spaces.get(spaceId).handBack()
        pauses.answerIn(spaceId, { kind: 'handed_back' })
      },

      revokePermission(permission) {
        permissions.revoke(permission)
        changed()
      },
      saveLogin({ site, username, password }) {
        const url = webAddress(site)
        if (!url) throw new Error('Give the address of the sign-in page, such as example.com.')
        logins.save(new URL(url).origin, username, password)
        permissions.noteSignIn(registrableDomain(url))
        changed()
      },
      removeLogin({ id }) {
        logins.remove(id)
        changed()
      },
    },
  }
}
