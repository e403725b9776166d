import type { CommandInput, CommandName, CommandResult } from '../../../shared/bridge.ts'

export type Commands = {
  [Name in CommandName]: (input: CommandInput<Name>) => CommandResult<Name> | Promise<CommandResult<Name>>
}

/** One feature's share of the window: what its commands do, and its part of the state. */
export interface WindowPart<Schemas, State = object> {
  commands: Pick<Commands, keyof Schemas & CommandName>
  state?(): State
}
