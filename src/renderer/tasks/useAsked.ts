import { useEffect, useState } from 'react'
import type { CommandInput, CommandName, CommandResult } from '../../shared/bridge.ts'

const TYPING_PAUSE_MS = 150

/** The latest answer to a command whose input is being typed. Each new object is asked about, so memoise it. */
export function useAsked<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name> | undefined,
): CommandResult<Name> | undefined {
  const [answer, setAnswer] = useState<CommandResult<Name>>()
  useEffect(() => {
    let isCurrent = true
    const ask = async (): Promise<void> => {
      const value = input && (await window.errand.call(name, input).catch(() => undefined))
      if (isCurrent) setAnswer(value as CommandResult<Name> | undefined)
    }
    const timer = setTimeout(() => void ask(), input ? TYPING_PAUSE_MS : 0)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [name, input])
  return input && answer
}
