// What is too large for the window's state is asked for by command. The last answer stays until the next.
import { useEffect, useEffectEvent, useState } from 'react'
import type { CommandInput, WindowCommand, CommandResult } from '../../shared/commands.ts'
import { attempt } from './send.ts'
import { useAppState } from '../state/window.ts'

const TYPING_PAUSE_MS = 150

/** Asks again whenever the data in `question` changes, and drops the answer to an earlier one. */
function useLatest<Value>(question: unknown, ask: () => Promise<Value>, pauseMs = 0): Value | undefined {
  const [answer, setAnswer] = useState<Value>()
  const askNow = useEffectEvent(ask)
  const asked = JSON.stringify(question)
  useEffect(() => {
    let isCurrent = true
    const update = async (): Promise<void> => {
      const value = await askNow()
      if (isCurrent) setAnswer(value)
    }
    const timer = setTimeout(() => attempt(update), pauseMs)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- The question is what makes an answer stale.
  }, [asked, pauseMs])
  return answer
}

/** Asks about history or bookmarks, and again whenever they or the input change. */
export function useLibrary<Name extends WindowCommand>(
  name: Name,
  input: CommandInput<Name>,
): CommandResult<Name> | undefined {
  const version = useAppState((state) => state.libraryVersion)
  return useLatest([name, input, version], () => window.errand.call(name, input))
}

/** Asks once the typing pauses, and again when the data in `about` changes. Half-typed input may be refused unseen. */
export function useAsked<Name extends WindowCommand>(
  name: Name,
  input: CommandInput<Name> | undefined,
  about?: unknown,
): CommandResult<Name> | undefined {
  const ask = async (): Promise<CommandResult<Name> | undefined> =>
    input ? window.errand.call(name, input).catch(() => undefined) : undefined
  const answer = useLatest(input && [name, input, about], ask, input ? TYPING_PAUSE_MS : 0)
  return input ? answer : undefined
}

/** Fetches when the input or `version` changes, and after `change`. With `input` false, it fetches nothing. */
export function useFetched<Name extends WindowCommand>(
  name: Name,
  input: CommandInput<Name> | false,
  version?: unknown,
): [value: CommandResult<Name> | undefined, change: (work: () => Promise<unknown>) => void] {
  const [changes, setChanges] = useState(0)
  const ask = (): Promise<CommandResult<Name> | undefined> =>
    input === false ? Promise.resolve(undefined) : window.errand.call(name, input)
  const value = useLatest([name, input, version, changes], ask)
  return [value, (work) => attempt(() => work().finally(() => setChanges((count) => count + 1)))]
}
