import { z } from 'zod'
import type { DownloadableModel } from '../../shared/model.ts'
import type { ModelWait } from '../../shared/tasks/model-wait.ts'
import type { PauseRequest } from '../../shared/tasks/pause.ts'

/** The window is the user. The socket is any program that runs as the user, such as an outside agent. */
export type Transport = 'window' | 'socket'

/** What a long command reports before it ends. */
export type CommandProgress =
  | { kind: 'step'; summary: string }
  | { kind: 'paused'; request: PauseRequest }
  | { kind: 'resumed' }
  | { kind: 'model_waiting'; wait: ModelWait }
  | { kind: 'downloading'; download: DownloadableModel }

/** What the socket gives a command besides its input. The signal aborts when the client cancels or disconnects. */
export interface SocketCall {
  signal: AbortSignal
  report: (progress: CommandProgress) => void
}

export interface Command<From extends Transport | 'both', Input, Result> {
  /** Which transports may call it. */
  from: From
  input: z.ZodType
  /** A thrown error's message is shown to the caller. */
  run: (
    input: Input,
    call: From extends 'socket' ? SocketCall : From extends 'both' ? SocketCall | void : void,
  ) => Result
}

/** A command as a transport sees it, with its input and result unknown. */
export interface AnyCommand {
  from: Transport | 'both'
  input: z.ZodType
  run(input: unknown, call: SocketCall | void): unknown
}

/** The command was called wrongly, and nothing was done. */
export class BadRequest extends Error {}

export function command<From extends Transport | 'both', Input, Result>(
  from: From,
  input: z.ZodType<Input>,
  run: Command<From, Input, Result>['run'],
): Command<From, Input, Result> {
  return { from, input, run }
}

/** A transport finds commands only here, so it cannot reach one that is not open to it. */
export function commandsOpenTo(transport: Transport, table: Record<string, AnyCommand>): Map<unknown, AnyCommand> {
  return new Map(Object.entries(table).filter(([, { from }]) => from === transport || from === 'both'))
}

export const none = z.undefined()
/** A message on the socket is always an object, even when its command takes nothing. */
export const noFields: z.ZodType<object> = z.object({})
export const oneSpace = z.object({ spaceId: z.string() })
export const oneTab = z.object({ tabId: z.string() })
export const oneTask = z.object({ taskId: z.string() })
export const direction = z.object({ by: z.literal([1, -1]) })
