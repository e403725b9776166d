import { filesIn, showsDrawing } from '../../shared/results/result.ts'
import { z } from 'zod'
import { CLAIMED_KINDS } from '../../shared/lang/answers.ts'
import type { ResultItem } from '../../shared/results/items.ts'
import type { Action } from '../actions/action.ts'
import { actionNamed, CATALOG } from '../actions/catalog.ts'
import { leanParameters, manifestOf } from '../actions/manifest.ts'
import type { Model, Tool } from '../models/model.ts'
import { COMPUTING_HINTS, COMPUTING_TOOLS, showsTable } from './computing-tools.ts'
import { cuesIn } from './shown.ts'
import { SPLIT_HINTS, SPLIT_TOOL } from './splitting.ts'

/** The tools that are no action on a page. */
export const OWN_TOOLS = {
  ...COMPUTING_TOOLS,
  split: SPLIT_TOOL,
  my_details: {
    description: "The user's saved name, address or preferences that fit the fields shown. Use it before asking.",
    schema: z.object({}),
  },
  ask_user: {
    description: 'Ask for something that only the user knows.',
    schema: z.object({ question: z.string().trim().min(1).max(1000) }),
  },
  finish: {
    description: 'End the task with the answer. did: what you did on a site, if anything.',
    schema: z.object({
      status: z.enum(['done', 'failed']),
      answer: z.string().trim().min(1),
      did: z.array(z.enum(CLAIMED_KINDS)).optional(),
    }),
  },
  note: {
    description: 'Keep findings and progress. Notes stay when old results are dropped.',
    schema: z.object({ text: z.string().trim().min(1).max(4000) }),
  },
  read_file: {
    description:
      'Read an attached or downloaded PDF, Excel, Word or text file, from a line on or where it has some words.',
    schema: z.object({ name: z.string(), line: z.number().int().min(1).optional(), find: z.string().optional() }),
  },
}

export type OwnToolName = keyof typeof OWN_TOOLS

/** Arguments that are for programs, and would only cost a model tokens and mistakes. */
const HIDDEN_ARGUMENTS = new Set(['locators', 'budget'])
const ARGUMENT_HINTS: Record<string, string> = {
  ...COMPUTING_HINTS,
  ...SPLIT_HINTS,
  'snapshot.mode': 'visible_only gives refs to text too',
  'find.highlight': 'select exactly this text',
  'press.times': 'for arrows',
  'snapshot.selector': 'a ref or CSS',
  'snapshot.cursor': 'from a more: line',
  'extract.target': 'a ref in it; omit for the main one',
  'extract.columns': 'names, with commas',
  'click.modifiers': 'e.g. Control+Shift',
  'click.hold': 'ms',
  'drag.through': 'x,y x,y',
  'press.target': 'focus this first',
  'navigate.download': 'save it instead',
  'upload.files': 'names of attached files',
}
/** What follows one of these depends on its result. */
const READING = new Set([
  'navigate',
  'snapshot',
  'find',
  'read',
  'extract',
  'screenshot',
  'read_file',
  'split',
  'my_details',
  ...Object.keys(COMPUTING_TOOLS),
])
/** All that a question is offered until it goes on to browse. */
const FOR_A_QUESTION = new Set(['finish', 'navigate', 'read_file', 'note', ...Object.keys(COMPUTING_TOOLS)])
const CALLS_FOR_EYES = /\b(screenshot|picture|photo|image|chart|graph|map|colou?r|canvas)s?\b/i

export function isOwnTool(name: string): name is OwnToolName {
  return Object.hasOwn(OWN_TOOLS, name)
}

function toolNamed(name: string): Tool {
  const { description, parameters }: Omit<Tool, 'name'> = isOwnTool(name)
    ? { ...OWN_TOOLS[name], parameters: leanParameters(OWN_TOOLS[name].schema) }
    : manifestOf(actionNamed(name)!)
  const properties = Object.entries(parameters.properties)
    .filter(([key]) => !HIDDEN_ARGUMENTS.has(key))
    .map(([key, schema]) => [key, { ...schema, description: ARGUMENT_HINTS[`${name}.${key}`] }])
  const place = ['finish', 'ask_user'].includes(name) ? 'alone' : READING.has(name) ? 'last' : undefined
  return { name, description, place, parameters: { ...parameters, properties: Object.fromEntries(properties) } }
}

function calledFor(said: string, items: ResultItem[] = []): string[] {
  const isCued = cuesIn(said, items)
  return CATALOG.filter(({ offered }) => typeof offered === 'object' && isCued(offered)).map(({ name }) => name)
}

/** The tools on offer in one task. It starts small and only grows, so that a cached prompt stays valid for long. */
export class Toolbox {
  readonly tools: Tool[] = []
  private fresh: string[] = []
  /** It is remembered, since a local server says whether its model sees only with its first reply. */
  private hasMetDrawing = false

  /** The tools that a question gets once it browses. */
  private withheld?: Set<string>

  constructor(
    private readonly model: Pick<Model, 'sees'> = {},
    isQuestion = false,
  ) {
    if (isQuestion) this.withheld = new Set()
    this.offer(...CATALOG.filter(({ offered }) => offered === 'always').map(({ name }) => name), 'ask_user', 'finish')
    this.takeFresh()
  }

  has(name: string): boolean {
    return this.tools.some((tool) => tool.name === name)
  }

  offer(...names: string[]): void {
    for (const name of names) if (!FOR_A_QUESTION.has(name)) this.withheld?.add(name)
    const added = names.filter((name) => !this.has(name) && !this.withheld?.has(name))
    this.tools.push(...added.map(toolNamed))
    this.fresh.push(...added)
  }

  /** The names of the tools that were added since the last time. */
  takeFresh(): string[] {
    return this.fresh.splice(0)
  }

  /** Adds the actions that a task calls for. */
  notice(text: string): void {
    this.offer(...calledFor(text))
    if (this.model.sees && (this.hasMetDrawing || CALLS_FOR_EYES.test(text))) this.offer('screenshot')
  }

  /** Each change of tools in mid-task voids a provider's cache, so a page that calls for one brings them all. */
  noticeResult(items: ResultItem[]): void {
    if (filesIn(items).some(({ path }) => !/\.(?:png|jpg)$/.test(path))) this.offer('read_file')
    if (showsTable(items)) this.offerComputing()
    this.hasMetDrawing ||= showsDrawing(items)
    // A click sets a checkbox just as well.
    if (calledFor('', items).some((name) => name !== 'check' && !this.has(name))) this.offerAll()
    else if (this.model.sees && this.hasMetDrawing) this.offer('screenshot')
  }

  offerComputing(): void {
    this.offer(...Object.keys(COMPUTING_TOOLS))
  }

  offerAll(): void {
    this.offer(...CATALOG.filter(({ offered }) => typeof offered === 'object').map(({ name }) => name))
    if (this.model.sees) this.offer('screenshot')
  }

  /** The action that a model asked for by name, if the agent may use it. */
  take(name: string): Action | undefined {
    const action = actionNamed(name)
    if (action) this.stopWithholding()
    const isOpen = action && (action.offered !== 'never' || action.name === 'screenshot' || this.has(action.name))
    if (isOpen) this.offer(action.name)
    return isOpen ? action : undefined
  }

  private stopWithholding(): void {
    const names = this.withheld ?? []
    this.withheld = undefined
    this.offer(...names)
  }
}
