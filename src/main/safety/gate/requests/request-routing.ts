import { userControls } from '../../../../shared/browser/space.ts'
import type { Gate } from '../gate.ts'
import type { Permissions } from '../permissions.ts'
import { signsIn } from '../../policy/requests.ts'
import { registrableDomain } from '../../limits/sites.ts'
import type { RequestJudge } from '../../../browser/spaces/request-hook.ts'
import type { Space } from '../../../browser/spaces/space.ts'
import type { Spaces } from '../../../browser/spaces/spaces.ts'

/** Takes each request to the guard of the Space that made it. The user's own pass, and tell where they have signed in. */
export function requestJudge(spaces: Spaces, gate: Gate, permissions: Permissions): RequestJudge {
  /** A worker's request counts as an agent's while that agent is acting on the worker's site. */
  const behindWorker = (urls: string[]): Space | undefined => {
    const sites = urls.filter((url) => url.startsWith('http')).map(registrableDomain)
    return spaces.all.find((space) => {
      const url = space.activeTab?.url ?? ''
      return (
        !userControls(space) &&
        gate.guardOf(space).isAnswerable &&
        url.startsWith('http') &&
        sites.includes(registrableDomain(url))
      )
    })
  }

  /** An outside agent's password is not the user's, and a page that posts one by itself has signed nobody in. */
  const signsInForUser = (space: Space): boolean =>
    !space.signedOut &&
    (userControls(space) || (space.owner === 'task' && gate.guardOf(space).dependencies.logins.hasTypedIn(space)))

  return async (request, from, referrer) => {
    const found = from && spaces.holderOf(from)
    const space = found ? found.space : behindWorker([referrer, request.url])
    // A new tab holds the address that it awaits, and would fetch it unjudged once it is the user's.
    if (found?.tab.opener && !found.tab.isUsers && request.kind === 'page') found.tab.view?.forgetAwaited()
    const mayLeave =
      !space ||
      userControls(space) ||
      (await gate.guardOf(space).decide(request, (found?.tab ?? space.activeTab)?.link?.attached))
    if (mayLeave && found && signsInForUser(found.space) && signsIn(request)) {
      // A page may sign in through a service on another site.
      const urls = request.kind === 'page' ? [request.url] : [request.url, found.tab.url]
      for (const url of urls) if (url.startsWith('http')) permissions.noteSignIn(registrableDomain(url))
    }
    return mayLeave
  }
}
