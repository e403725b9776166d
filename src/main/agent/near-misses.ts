import type { Message, ToolCall } from '../models/model.ts'
import { quoted } from '../page/snapshot/format.ts'

const CONTROL = /(@\d+) (?:\[([\w-]+)\] ?)?("(?:[^"\\]|\\.)*")?/g

/** The controls that the model has been shown since the latest snapshot. A name keeps its quotes. */
export function controlsShown(messages: Message[]): { ref: string; role: string; name?: string }[] {
  const results = messages.filter(({ role }) => role === 'tool').map(({ text }) => text)
  const page = results
    .join('\n')
    .split(/^v\d+ "/m)
    .at(-1)!
  return [...page.matchAll(CONTROL)].flatMap(([, ref, role, name]) =>
    role || name ? { ref: ref!, role: role ?? 'link', name } : [],
  )
}

/** Small models give a control's name as the target. If the page has shown just one of that name, they meant its ref. */
function withRefForName(call: ToolCall, messages: Message[]): ToolCall {
  const { target } = call.args
  if (typeof target !== 'string' || /^(@|\d+$)/.test(target)) return call
  const name = quoted(target.replace(/^(\[[\w-]+\] )?"(.*)"$/, '$2')).toLowerCase()
  const refs = new Set(
    controlsShown(messages).flatMap((control) => (control.name?.toLowerCase() === name ? control.ref : [])),
  )
  return refs.size === 1 ? { ...call, args: { ...call.args, target: [...refs][0] } } : call
}

/** Small models write https out of habit, for a host that the task gives only with http. */
function withGivenScheme(call: ToolCall, [opening]: Message[]): ToolCall {
  const { url } = call.args
  const host = typeof url === 'string' && /^https:\/\/([^/?#]+)/.exec(url)?.[1]
  const given = [...opening!.text.matchAll(/\b(https?):\/\/([\w.:-]*\w)/g)].filter((match) => match[2] === host)
  const isPlain = given.length > 0 && given.every((match) => match[1] === 'http')
  return isPlain ? { ...call, args: { ...call.args, url: (url as string).replace('https', 'http') } } : call
}

/** The call as it was surely meant. */
export function asMeant(call: ToolCall, messages: Message[]): ToolCall {
  return withGivenScheme(withRefForName(call, messages), messages)
}
