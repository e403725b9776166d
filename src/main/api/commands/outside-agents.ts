import { z } from 'zod'
import { reportedChange, withReceipt, type Receipt } from '../../../shared/tasks/receipt.ts'
import { actionNamed } from '../../actions/catalog.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'
import { withRoutineSteps } from '../../routines/replay/single-step.ts'
import type { Caller } from '../../safety/gate/caller.ts'
import { validate, type ValidCall } from '../../safety/gate/validate.ts'
import { NO_LIMITS } from '../../safety/limits/limits.ts'
import { BadRequest, command } from '../command.ts'
import type { Services } from '../services.ts'

/** Calls that name no Space share this one. */
const DEFAULT_SPACE = 'Agent'
const MOST_OUTSIDE_SPACES = 32

/** An outside agent knows its Spaces by name. */
export const outsideSpace = z.object({
  space: z
    .string()
    .trim()
    .min(1, 'A Space needs a name.')
    .max(100, "A Space's name has at most 100 characters.")
    .optional(),
})
const actionCall = outsideSpace.extend({
  action: z.string(),
  args: z.unknown(),
  signedOut: z.boolean().optional(),
  cwd: z.string(),
})

function canOpenSpace({ action, args }: ValidCall): boolean {
  if (action.name !== 'batch') return action.opensSpace === true
  // The batch itself reports an action that does not exist.
  const { action: name, ...own } = (args.actions as { action: string }[])[0]!
  const first = withRoutineSteps({ action: name, args: own }).variant ?? actionNamed(name)
  return !first || first.opensSpace === true
}

export function outsideSpaces(spaces: Spaces): Space[] {
  return spaces.all.filter(({ owner }) => owner === 'outside')
}

export function outsideAgentCommands({
  spaces,
  gate,
  caches,
  attended,
  changed,
}: Pick<Services, 'spaces' | 'gate' | 'caches' | 'attended' | 'changed'>) {
  /** The receipts that were made or have changed since a Space's agent last had a result. */
  const unreported = new WeakMap<Space, Receipt[]>()
  const named = (name: string): Space | undefined => outsideSpaces(spaces).find((space) => space.name === name)

  function missing(name: string): Error {
    const open = outsideSpaces(spaces).map((space) => `"${space.name}"`)
    const others = open.length > 0 ? ` The open Spaces are ${open.join(', ')}.` : ''
    const subject = name === DEFAULT_SPACE ? 'No page is open yet' : `There is no Space "${name}"`
    return new Error(`${subject}. Use navigate with a URL first.${others}`)
  }

  function spaceFor(call: ValidCall, name: string, signedOut: boolean): Space {
    const space = named(name)
    if (signedOut && space?.signedOut === false)
      throw new Error(`The Space "${name}" is signed in. Give a new name for a signed-out one.`)
    if (space) return space
    if (!canOpenSpace(call)) throw missing(name)
    if (outsideSpaces(spaces).length >= MOST_OUTSIDE_SPACES)
      throw new Error(
        `There are ${MOST_OUTSIDE_SPACES} Spaces, which is the limit. End one with "errand close --space NAME".`,
      )
    return spaces.create({ name, owner: 'outside', signedOut })
  }

  /** Waits for the approved changes that the Space's page delays, and gives all of its receipts. */
  async function delivered(name: string, signal: AbortSignal): Promise<{ space: Space; receipts: Receipt[] }> {
    const space = named(name)
    if (!space) throw missing(name)
    const guard = gate.guardOf(space)
    await guard.untilDelivered(AbortSignal.any([signal, space.lost]))
    return { space, receipts: guard.receipts.all }
  }

  return {
    action: command('socket', actionCall, async (request, { signal, report }) => {
      const { space: name = DEFAULT_SPACE, signedOut = false, cwd } = request
      const call = withRoutineSteps(request)
      const valid = validate(call)
      if ('problem' in valid) throw new BadRequest(valid.problem)
      const space = spaceFor(valid, name, signedOut)
      const caller: Caller = {
        limits: NO_LIMITS,
        signal,
        cwd,
        cache: space.signedOut ? undefined : caches.ofSpace(name),
        waitsForUser: attended,
        interpret: withRoutineSteps,
        onPause: (pause) => report({ kind: 'paused', request: pause }),
        onAnswer: () => report({ kind: 'resumed' }),
        onReceipt(receipt) {
          unreported.set(space, withReceipt(unreported.get(space) ?? [], receipt))
          changed()
        },
      }
      const result = await gate.run(space, caller, call)
      const changes = unreported.get(space)?.map(reportedChange)
      unreported.delete(space)
      return { ...result, changes }
    }),
    /** Gives the receipts that were made from `since` on, once their changes have been sent and answered. */
    awaitChanges: command('socket', outsideSpace.extend({ since: z.number() }), async (input, { signal }) => {
      const { receipts } = await delivered(input.space ?? DEFAULT_SPACE, signal)
      return receipts.filter(({ at }) => at >= input.since)
    }),
    closeOutsideSpace: command('socket', outsideSpace, async ({ space: name = DEFAULT_SPACE }, { signal }) => {
      const { space, receipts } = await delivered(name, signal)
      signal.throwIfAborted()
      if (!space.closed.aborted) spaces.close(space)
      return { name, receipts }
    }),
  }
}
