// A command is declared once, beside its handler. The clients get their types from there.
import type { CommandTable } from '../main/api/table.ts'
import type { Notices } from './bridge.ts'

type NamesOpenTo<Transport> = {
  [Name in keyof CommandTable]: CommandTable[Name]['from'] extends Transport | 'both' ? Name : never
}[keyof CommandTable]

export type WindowCommand = NamesOpenTo<'window'>
export type SocketCommand = NamesOpenTo<'socket'>
export type CommandInput<Name extends keyof CommandTable> = Parameters<CommandTable[Name]['run']>[0]
export type CommandResult<Name extends keyof CommandTable> = Awaited<ReturnType<CommandTable[Name]['run']>>

/** A message to the socket, less its id. Paths in it are absolute. */
export type Request = { [Name in SocketCommand]: { method: Name } & CommandInput<Name> }[SocketCommand]

/** `window.errand` in the renderer. */
export interface Bridge {
  /** A failure rejects with a message for the user. */
  call<Name extends WindowCommand>(name: Name, input: CommandInput<Name>): Promise<CommandResult<Name>>
  /** Returns the path of a dropped file. */
  pathOf(file: File): string
  /** Returns the function that unsubscribes. */
  on<Name extends keyof Notices>(name: Name, listener: (notice: Notices[Name]) => void): () => void
}
