import { useEffect, useState } from 'react'
import type { CommandInput, CommandName, CommandResult } from '../../shared/bridge.ts'
import { attempt } from '../state/commands.ts'
import { useAppState } from '../state/window.ts'

/** Asks about history or bookmarks, and again whenever they or the input change. The last answer stays until the next. */
export function useAnswer<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
): CommandResult<Name> | undefined {
  const version = useAppState((state) => state.libraryVersion)
  const [answer, setAnswer] = useState<CommandResult<Name>>()
  const question = JSON.stringify({ input, version })
  useEffect(() => {
    let isCurrent = true
    attempt(async () => {
      const value = await window.errand.call(name, (JSON.parse(question) as { input: CommandInput<Name> }).input)
      if (isCurrent) setAnswer(value)
    })
    return () => {
      isCurrent = false
    }
  }, [name, question])
  return answer
}
