import { create } from 'zustand'
import type { CommandInput, CommandName } from '../../shared/bridge.ts'
import { messageOf } from '../../shared/text.ts'

/** The latest failure that has no form of its own to show it. */
export const useFailure = create<{ message?: string }>(() => ({}))

export function dismissFailure(): void {
  useFailure.setState({ message: undefined })
}

/** Starts work that nobody waits for, and tells the user if it fails. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => useFailure.setState({ message: messageOf(error) }))
}

export function send<Name extends CommandName>(name: Name, input: CommandInput<Name>): void {
  attempt(() => window.errand.call(name, input))
}
