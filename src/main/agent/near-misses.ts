import type { ShownControl } from '../../shared/results/lines.ts'
import { caseless } from '../../shared/text/words.ts'
import type { ToolCall } from '../models/model.ts'

/** Small models give a control's name as the target. If the page has shown just one of that name, they meant its ref. */
function withRefForName(call: ToolCall, controls: ShownControl[]): ToolCall {
  const { target } = call.args
  if (typeof target !== 'string' || /^(@|\d+$)/.test(target)) return call
  const name = caseless(target.replace(/^(\[[\w-]+\] )?"(.*)"$/, '$2'))
  const [named, other] = controls.filter((control) => caseless(control.name) === name)
  return named && !other ? { ...call, args: { ...call.args, target: `@${named.ref}` } } : call
}

/** Small models write https out of habit, for a host that the task gives only with http. */
function withGivenScheme(call: ToolCall, addresses: string): ToolCall {
  const { url } = call.args
  const host = typeof url === 'string' && /^https:\/\/([^/?#]+)/.exec(url)?.[1]
  const given = [...addresses.matchAll(/\b(https?):\/\/([\w.:-]*\w)/g)].filter((match) => match[2] === host)
  const isPlain = given.length > 0 && given.every((match) => match[1] === 'http')
  return isPlain ? { ...call, args: { ...call.args, url: (url as string).replace('https', 'http') } } : call
}

/** The call as it was surely meant. `addresses` is the text of the task, with the places that it may mean. */
export function asMeant(call: ToolCall, controls: ShownControl[], addresses: string): ToolCall {
  return withGivenScheme(withRefForName(call, controls), addresses)
}
