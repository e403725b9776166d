import type { CommandInput, CommandName } from '../../shared/bridge.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { toast } from './toast.ts'

/** Starts work that nobody waits for, and tells the user if it fails. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => toast(messageOf(error), { isFailure: true }))
}

export function send<Name extends CommandName>(name: Name, input: CommandInput<Name>): void {
  attempt(() => window.errand.call(name, input))
}
