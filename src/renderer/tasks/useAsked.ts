import { useEffect, useState } from 'react'
import type { CommandInput, CommandName, CommandResult } from '../../shared/bridge.ts'

const TYPING_PAUSE_MS = 150

/** The latest answer to a command whose input is being typed. It is asked again when `about` changes. */
export function useAsked<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name> | undefined,
  about?: unknown,
): CommandResult<Name> | undefined {
  const [answer, setAnswer] = useState<CommandResult<Name>>()
  const question = input && JSON.stringify(input)
  useEffect(() => {
    if (!question) return setAnswer(undefined)
    let isCurrent = true
    const keep = (value?: CommandResult<Name>): void => void (isCurrent && setAnswer(value))
    const ask = (): void => void window.errand.call(name, JSON.parse(question)).then(keep, () => keep())
    const timer = setTimeout(ask, TYPING_PAUSE_MS)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [name, question, about])
  return question ? answer : undefined
}
