import { app } from 'electron'
import type { AppStatus, Outcome, Progress, Request } from '../../shared/protocol.ts'
import { clip, messageOf, squash } from '../../shared/text.ts'
import { actionNamed } from '../actions/catalog.ts'
import type { Caller } from '../gate/caller.ts'
import { describePause } from '../gate/pauses.ts'
import { validate, type ValidCall } from '../gate/validate.ts'
import { choiceFromFlags } from '../models/models.ts'
import { NO_BOUNDARIES } from '../policy/boundaries.ts'
import type { Space } from '../spaces/space.ts'
import type { Services } from './services.ts'
import type { Handler } from './socket-server.ts'
import { followTask, PAUSE_ENDED, reportOn } from './task-reports.ts'

export interface Presence {
  /** Whether anyone can answer a pause. */
  attended: boolean
  practiceUrl: string
  showWindow(): void
}

/** Calls that name no Space share this one. */
const STANDING_SPACE = 'Agent'
const MOST_OUTSIDE_SPACES = 32
const MOST_LISTED_TASKS = 1000

function canOpenSpace({ action, args }: ValidCall): boolean {
  if (action.name !== 'batch') return action.opensSpace === true
  // One that does not exist is for the batch to report.
  const first = actionNamed((args.actions as { action: string }[])[0]!.action)
  return !first || first.opensSpace === true
}

/** What each request on the socket does. No request can answer a pause. */
export function socketHandler(
  { spaces, gate, log, runner, models, caches, startTask }: Services,
  presence: Presence,
): Handler {
  const outside = (): Space[] => spaces.all.filter(({ owner }) => owner === 'outside')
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
      boundaries: NO_BOUNDARIES,
      signal,
      cwd,
      cache: space.signedOut ? undefined : caches.ofSpace(name),
      waitsForUser: presence.attended,
      onPause: (pause) => progress({ kind: 'pause', text: describePause(pause) }),
      onAnswer: () => progress(PAUSE_ENDED),
    }
    return gate.run(space, caller, request)
  }

  return async (request, signal, progress) => {
    switch (request.method) {
      case 'action':
        return runAction(request, signal, progress)
      case 'closeSpace': {
        const name = request.space ?? STANDING_SPACE
        const space = named(name)
        if (space) spaces.close(space)
        return space ? { status: 'done', text: `Closed the Space "${name}".` } : missing(name)
      }
      case 'startTask':
        try {
          const { text, model, modelUrl, apiKey = '' } = request
          const choice = choiceFromFlags(model, modelUrl)
          return reportOn(startTask({ text }, models.open(choice, modelUrl ? apiKey : undefined)))
        } catch (error) {
          return { status: 'usage', text: messageOf(error) }
        }
      case 'followTask':
        return followTask({ log, models }, request.taskId, presence.attended, signal, progress)
      case 'stopTask':
        await runner.stop(request.taskId)
        return { ...reportOn(log.get(request.taskId)), status: 'done' }
      case 'tasks': {
        const data = log.latest(MOST_LISTED_TASKS).map(({ id, status, text, startedAt }) => ({
          id,
          status,
          text,
          startedAt: new Date(startedAt).toISOString(),
        }))
        const lines = data.map(({ id, status, text }) => `${id}  ${status.padEnd(10)}  ${clip(squash(text), 80)}`)
        return { status: 'done', text: lines.join('\n') || 'There are no tasks yet.', data }
      }
      case 'status': {
        const data: AppStatus = {
          pid: process.pid,
          version: app.getVersion(),
          electron: process.versions.electron,
          attended: presence.attended,
          model: models.state().name,
          practiceUrl: presence.practiceUrl,
          spaces: outside().map(({ name }) => name),
        }
        return { status: 'done', text: `Errand is running (process ${process.pid}).`, data }
      }
      case 'show':
        if (!presence.attended)
          return { status: 'failed', text: 'Errand is already running, with no window. Run "errand quit" first.' }
        presence.showWindow()
        return { status: 'done', text: 'Errand is already running.' }
      case 'quit':
        setImmediate(() => app.quit())
        return { status: 'done', text: 'Errand has quit.', data: { pid: process.pid } }
    }
  }
}
