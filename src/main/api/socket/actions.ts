import { outcomeOf } from '../../../shared/results/outcome.ts'
import type { Outcome, Progress, Request } from '../../../shared/socket/protocol.ts'
import { actionNamed } from '../../actions/catalog.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'
import { cacheCommand } from '../../page/locate/cache/cache-commands.ts'
import type { Caller } from '../../safety/gate/caller.ts'
import { describePause } from '../../safety/gate/pauses.ts'
import { validate, type ValidCall } from '../../safety/gate/validate.ts'
import { NO_LIMITS } from '../../safety/limits/limits.ts'
import type { Services } from '../services.ts'
import { PAUSE_ENDED } from '../task-reports.ts'
import type { SocketHandlers } from './answers.ts'

/** Calls that name no Space share this one. */
const STANDING_SPACE = 'Agent'
const MOST_OUTSIDE_SPACES = 32

function canOpenSpace({ action, args }: ValidCall): boolean {
  if (action.name !== 'batch') return action.opensSpace === true
  // One that does not exist is for the batch to report.
  const first = actionNamed((args.actions as { action: string }[])[0]!.action)
  return !first || first.opensSpace === true
}

export function outsideSpaces(spaces: Spaces): Space[] {
  return spaces.all.filter(({ owner }) => owner === 'outside')
}

/** An outside agent's actions, each in a Space that it names. */
export function actionAnswers({
  spaces,
  gate,
  caches,
  attended,
}: Services): SocketHandlers<'action' | 'closeSpace' | 'cache'> {
  const outside = (): Space[] => outsideSpaces(spaces)
  const named = (name: string): Space | undefined => outside().find((space) => space.name === name)
  const missing = (name: string): Outcome => {
    const others =
      outside().length > 0
        ? ` The open Spaces are ${outside()
            .map((space) => `"${space.name}"`)
            .join(', ')}.`
        : ''
    const subject = name === STANDING_SPACE ? 'No page is open yet' : `There is no Space "${name}"`
    return { status: 'failed', text: `${subject}. Use navigate with a URL first.${others}` }
  }

  async function runAction(
    request: Request & { method: 'action' },
    signal: AbortSignal,
    progress: (progress: Progress) => void,
  ): Promise<Outcome> {
    const { space: name = STANDING_SPACE, signedOut = false, cwd } = request
    const valid = validate(request)
    if ('problem' in valid) return { status: 'usage', text: valid.problem }
    let space = named(name)
    if (!space && !canOpenSpace(valid)) return missing(name)
    if (!space && outside().length >= MOST_OUTSIDE_SPACES) {
      return {
        status: 'failed',
        text: `There are ${MOST_OUTSIDE_SPACES} Spaces, which is the limit. End one with "errand close --space NAME".`,
      }
    }
    if (signedOut && space?.signedOut === false)
      return { status: 'failed', text: `The Space "${name}" is signed in. Give a new name for a signed-out one.` }
    space ??= spaces.create({ name, owner: 'outside', signedOut })
    const caller: Caller = {
      limits: NO_LIMITS,
      signal,
      cwd,
      cache: space.signedOut ? undefined : caches.ofSpace(name),
      waitsForUser: attended,
      onPause: (pause) => progress({ kind: 'pause', text: describePause(pause) }),
      onAnswer: () => progress(PAUSE_ENDED),
    }
    return outcomeOf(await gate.run(space, caller, request))
  }

  return {
    action: runAction,
    cache: (request) => cacheCommand(caches, request),
    closeSpace({ space: name = STANDING_SPACE }) {
      const space = named(name)
      if (space) spaces.close(space)
      return space ? { status: 'done', text: `Closed the Space "${name}".` } : missing(name)
    },
  }
}
