import type { CommandInput, WindowCommand } from '../../shared/commands.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { toast } from '../state/toast.ts'

/** Starts work that nobody waits for, and tells the user if it fails. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => toast(messageOf(error), { isFailure: true }))
}

export function send<Name extends WindowCommand>(name: Name, input: CommandInput<Name>): void {
  attempt(() => window.errand.call(name, input))
}
