import type { Message, ToolCall } from '../models/model.ts'
import { quoted } from '../page/format.ts'

const CONTROL = /(@\d+) (?:\[[\w-]+\] )?("(?:[^"\\]|\\.)*")/g

/** Small models give a control's name as the target. If the page has shown just one of that name, they meant its ref. */
export function withRefForName(call: ToolCall, messages: Message[]): ToolCall {
  const { target } = call.args
  if (typeof target !== 'string' || /^(@|\d+$)/.test(target)) return call
  const results = messages.filter(({ role }) => role === 'tool').map(({ text }) => text)
  const page = results
    .join('\n')
    .split(/^v\d+ "/m)
    .at(-1)!
  const name = quoted(target.replace(/^(\[[\w-]+\] )?"(.*)"$/, '$2')).toLowerCase()
  const refs = new Set(
    [...page.matchAll(CONTROL)].filter((match) => match[2]!.toLowerCase() === name).map((match) => match[1]),
  )
  return refs.size === 1 ? { ...call, args: { ...call.args, target: [...refs][0] } } : call
}
