import type { Message, Tool, ToolCall } from '../models/model.ts'
import { controlsShown } from './near-misses.ts'

export interface Moment {
  task: string
  messages: Message[]
  hasPage: boolean
  /** The calls that have got nowhere since the last one that did. */
  idle: ToolCall[]
}

const WITHOUT_PAGE = new Set(['navigate', 'read_file', 'ask_user', 'finish'])
const TAKES_ROLE: Record<string, RegExp> = {
  fill: /^(?!(link|button|clickable|checkbox|radio|switch|tab|menuitem|option|select|scrollable)$)/,
  click: /^(?!select$)/,
  select: /^(select|combobox|listbox)$/,
  check: /^(checkbox|radio|switch)$/,
}
/** A small model fills in any argument that it may, so these wait until the task or the last result speaks of them. */
const RARE_ARGUMENTS: Record<string, RegExp> = {
  button: /right[- ]?click|context menu/i,
  double: /double/i,
  modifiers: /\b(ctrl|control|shift|cmd)\b/i,
  highlight: /highlight/i,
  download: /\bdownload/i,
  times: /slider|spin/i,
  cursor: /^more: /m,
  selector: /\bselector\b/,
  mode: /\bmode\b/,
}

function narrowed(
  tool: Tool,
  { task, messages, idle }: Moment,
  controls: ReturnType<typeof controlsShown>,
): Tool | undefined {
  const { name, parameters } = tool
  const tried = idle.filter((call) => call.name === name)
  const cues = `${task}\n${messages.at(-1)!.text}`
  const properties = Object.fromEntries(
    Object.entries(parameters.properties).filter(([key]) => RARE_ARGUMENTS[key]?.test(cues) ?? true),
  )
  const needsTarget = parameters.required?.includes('target')
  if (!needsTarget && tool.place !== 'alone' && tried.length > 1) return undefined
  // Drawn content is reached by coordinates.
  if ('target' in properties && !cues.includes('[canvas]')) {
    const refs = controls
      .filter(
        ({ ref, role }) => (TAKES_ROLE[name]?.test(role) ?? true) && !tried.some(({ args }) => args.target === ref),
      )
      .map(({ ref }) => ref)
    if (refs.length > 0) properties.target = { type: 'string', enum: [...new Set(refs)] }
    else if (needsTarget) return undefined
    else delete properties.target
  }
  return { ...tool, parameters: { ...parameters, properties } }
}

/** The calls that can make sense now. A grammar holds a small model to them, which spares it most of its mistakes. */
export function allowedTools(tools: Tool[], moment: Moment): Tool[] {
  const controls = controlsShown(moment.messages)
  const hasAddressToTry = moment.messages.length === 1 && /https?:\/\//.test(moment.task)
  const open = tools.filter(
    ({ name, place }) => moment.hasPage || (WITHOUT_PAGE.has(name) && !(hasAddressToTry && place === 'alone')),
  )
  return open.flatMap((tool) => narrowed(tool, moment, controls) ?? [])
}
