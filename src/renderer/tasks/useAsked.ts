import { useEffect, useState } from 'react'
import type { CommandInput, CommandName, CommandResult } from '../../shared/bridge.ts'

const TYPING_PAUSE_MS = 150

/** The latest answer to a command whose input is being typed. It is asked again when the data in `about` changes. */
export function useAsked<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name> | undefined,
  about?: unknown,
): CommandResult<Name> | undefined {
  const [answer, setAnswer] = useState<CommandResult<Name>>()
  const question = input && JSON.stringify([input, about])
  useEffect(() => {
    let isCurrent = true
    const ask = async (): Promise<void> => {
      const value = question
        ? await window.errand.call(name, JSON.parse(question)[0]).catch(() => undefined)
        : undefined
      if (isCurrent) setAnswer(value)
    }
    const timer = setTimeout(() => void ask(), question ? TYPING_PAUSE_MS : 0)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [name, question])
  return question ? answer : undefined
}
