import { isDrawing } from '../../shared/results/lines.ts'
import { hasNote, showsDrawing } from '../../shared/results/result.ts'
import type { Cue } from '../actions/action.ts'
import type { Tool, ToolCall } from '../models/model.ts'
import { cuesIn, ShownPage } from './shown.ts'

export interface Moment {
  task: string
  shown: Pick<ShownPage, 'controls' | 'last'>
  /** The model has not replied yet. */
  isFirstTurn: boolean
  hasPage: boolean
  /** The calls that have got nowhere since the last one that did. */
  idle: ToolCall[]
}

const WITHOUT_PAGE = new Set(['navigate', 'split', 'read_file', 'query_table', 'calculate', 'ask_user', 'finish'])
const TAKES_ROLE: Record<string, RegExp> = {
  fill: /^(?!(link|button|clickable|checkbox|radio|switch|tab|menuitem|option|select|scrollable)$)/,
  click: /^(?!select$)/,
  select: /^(select|combobox|listbox)$/,
  check: /^(checkbox|radio|switch)$/,
}
/** A small model fills in any argument that it may, so these wait until the task or the last result calls for them. */
const RARE_ARGUMENTS: Record<string, Cue> = {
  button: { words: /right[- ]?click|context menu/i },
  double: { words: /double/i },
  count: { words: /\btimes\b/i },
  hold: { words: /\bhold|long[- ]?press/i },
  through: { words: /\b(draw|trace|sign|pattern)\b/i },
  modifiers: { words: /\b(ctrl|control|shift|cmd)\b/i },
  highlight: { words: /highlight/i },
  download: { words: /\bdownload/i, item: (item) => hasNote([item], 'pdf') },
  times: { words: /slider|spin/i, control: ({ role }) => role === 'slider' || role === 'spinbutton' },
  did: { words: /\b(buy|pay|order|send|post|delete|submit)\b/i },
  cursor: { item: ({ kind }) => kind === 'more' },
  selector: { words: /\bselector\b/, item: (item) => hasNote([item], 'partly_read') },
  mode: { words: /\bmode\b/, item: (item) => item.kind === 'error' && item.code === 'not_found' },
}

function narrowed(
  tool: Tool,
  { shown, idle }: Moment,
  isCued: (cue: Cue) => boolean,
  takesPoints: boolean,
): Tool | undefined {
  const { name, parameters } = tool
  const tried = idle.filter((call) => call.name === name)

  const properties = Object.fromEntries(
    Object.entries(parameters.properties).filter(([key]) => !RARE_ARGUMENTS[key] || isCued(RARE_ARGUMENTS[key])),
  )
  const needsTarget = parameters.required?.includes('target')
  if (!needsTarget && tool.place !== 'alone' && tried.length > 1) return undefined
  if ('target' in properties && !takesPoints) {
    const refs = shown.controls
      .filter(({ role }) => TAKES_ROLE[name]?.test(role) ?? true)
      .map(({ ref }) => `@${ref}`)
      .filter((ref) => !tried.some(({ args }) => args.target === ref))
    if (refs.length > 0) properties.target = { type: 'string', enum: refs }
    else if (needsTarget) return undefined
    else delete properties.target
  }
  return { ...tool, parameters: { ...parameters, properties } }
}

/** The calls that can make sense now. A grammar holds a small model to them, which spares it most of its mistakes. */
export function allowedTools(tools: Tool[], moment: Moment): Tool[] {
  const isCued = cuesIn(moment.task, moment.shown.last)
  const hasAddressToTry = moment.isFirstTurn && /https?:\/\//.test(moment.task)
  const open = tools.filter(
    ({ name, place }) => moment.hasPage || (WITHOUT_PAGE.has(name) && !(hasAddressToTry && place === 'alone')),
  )
  // Drawn content is reached by coordinates. A model that sees may use them for as long as the page has any.
  const { last, controls } = moment.shown
  const takesPoints =
    showsDrawing(last) || (tools.some(({ name }) => name === 'screenshot') && controls.some(isDrawing))
  return open.flatMap((tool) => narrowed(tool, moment, isCued, takesPoints) ?? [])
}
