import { z } from 'zod'
import { SITE_FEATURES } from '../../../shared/browser/questions.ts'
import { REMEMBERED_RISKS } from '../../../shared/tasks/pause.ts'
import { command, none, oneSpace } from '../command.ts'
import type { Services } from '../services.ts'

const pause = z.object({ pauseId: z.string() })
const approval = pause.extend({ remember: z.enum(['task', 'site', 'reads']).optional() })
const permission = z.object({ origin: z.string(), kind: z.enum([...REMEMBERED_RISKS, 'reads']), signature: z.string() })
const sitePermission = z.object({ profileId: z.string(), origin: z.string(), feature: z.enum(SITE_FEATURES) })
const siteAnswer = sitePermission.extend({ allowed: z.boolean() })

type Dependencies = Pick<Services, 'spaces' | 'pauses' | 'permissions' | 'changed'>

/** Only the user may answer a pause or change what agents and sites are allowed, so none of these is on the socket. */
export function safetyCommands({ spaces, pauses, permissions, changed }: Dependencies) {
  return {
    approve: command('window', approval, ({ pauseId, remember }) =>
      pauses.answer(pauseId, { kind: 'approved', remember }),
    ),
    deny: command('window', pause.extend({ note: z.string() }), ({ pauseId, note }) =>
      pauses.answer(pauseId, { kind: 'denied', note }),
    ),
    reply: command('window', pause.extend({ text: z.string() }), ({ pauseId, text }) =>
      pauses.answer(pauseId, { kind: 'replied', text }),
    ),
    /** Gives the user an agent's Space and shows it. A waiting approval is withdrawn. */
    takeOver: command('window', oneSpace, ({ spaceId }) => {
      const space = spaces.get(spaceId)
      space.takeOver()
      pauses.answerIn(spaceId, { kind: 'took_over' })
      spaces.show(space)
    }),
    /** Gives the Space back to its agent, which also ends a handover pause. */
    handBack: command('window', oneSpace, ({ spaceId }) => {
      spaces.get(spaceId).handBack()
      pauses.answerIn(spaceId, { kind: 'handed_back' })
    }),

    revokePermission: command('window', permission, (revoked) => {
      permissions.revoke(revoked)
      changed()
    }),

    listSitePermissions: command('window', none, () => spaces.sitePermissions.stored()),
    setSitePermission: command('window', siteAnswer, ({ profileId, ...answer }) => {
      spaces.profiles.check(profileId)
      spaces.sitePermissions.remember({ jar: profileId, signedOut: false }, answer)
    }),
    forgetSitePermission: command('window', sitePermission, (input) => spaces.sitePermissions.forgetOne(input)),
  }
}
