import { z } from 'zod'
import type { ActStep } from '../../shared/page/element-query.ts'
import type { ActionResult, ResultItem } from '../../shared/results/items.ts'
import type { ShownControl } from '../../shared/results/lines.ts'
import type { AgentSpace } from '../browser/spaces/agent-space.ts'
import type { ActionCache } from '../page/locate/cache/caches.ts'
import type { Target } from '../page/locate/target.ts'
import type { Page } from '../page/page.ts'
import type { Gesture } from '../safety/policy/gesture.ts'
import type { Effect } from '../safety/policy/effect.ts'

export interface ActionCall {
  action: string
  args: unknown
  /** What `act` or `find-best` is to do, from a caller inside the main process. The words in `args` are then not parsed. */
  step?: ActStep
  /** A caller inside the main process may give the action another plan. It passes the gate like any other. */
  variant?: Pick<Action, 'plan' | 'opensSpace' | 'worksInDialog'>
}

export interface ActionContext {
  space: AgentSpace
  page: Page
  signal: AbortSignal
  /** Where the caller's relative paths start. */
  cwd: string
  cache?: ActionCache
  /** Another action follows at once, and will report this one's changes too. */
  hurried: boolean
}

export interface Output extends ActionResult {
  /** The page is now little but a captcha. */
  captcha?: boolean
}

/** The way from one action to another, through the gate. */
export interface Steps {
  /** Says what is wrong with a call, if anything. */
  check(call: ActionCall): string | undefined
  run(call: ActionCall, hurried?: boolean): Promise<ActionResult>
}

/** What an action will do. Making a plan changes nothing. */
export interface Plan {
  /** In plain words, for the user. */
  summary: string
  /** For the policy to judge. Only an action that cannot commit anything has none. */
  effect?: Effect
  /** What an input with no effect is for, if it may do more than look. */
  gesture?: Gesture
  /** The element that the user is shown when asked. */
  target?: Target
  /** The element that a card is read around, for an action that does not point at it. */
  field?: Target
  /** The address that it opens or downloads, for the site scope to judge. */
  address?: string
  /** It leaves or closes the page, so a change that the page delays is waited for first. */
  leavesPage?: boolean
  /** A value to keep out of logs. */
  secret?: string
  /** The same, for an action that types into several fields. */
  secrets?: string[]
  /** The step that `act` performs. Its values may be secrets. */
  step?: ActStep
  run(steps: Steps): Promise<Output>
}

/** What shows that a task needs an action. Any one of these is enough. */
export interface Cue {
  /** Words of the task or of a page. */
  words?: RegExp
  control?: (control: ShownControl) => boolean
  item?: (item: ResultItem) => boolean
}

export interface Action<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string
  /** For models, where every token counts. */
  description: string
  /** For people. */
  help: string
  arguments: Shape
  /** The arguments that a command line or a script may give in order, without names. */
  positionals: (keyof Shape & string)[]
  examples: string[]
  /** It sends the page no input. */
  readOnly: boolean
  /** When Errand's own agent is offered it: from the start, never, or on a cue. */
  offered: 'always' | 'never' | Cue
  /** It may be the first action in a Space. */
  opensSpace?: true
  /** It works while a JavaScript dialog blocks the page. */
  worksInDialog?: true
  plan(context: ActionContext, args: z.infer<z.ZodObject<Shape>>, step?: ActStep): Plan | Promise<Plan>
}

export function defineAction<Shape extends z.ZodRawShape>(action: Action<Shape>): Action {
  return action as unknown as Action
}

export const target = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .describe('A ref (`@8`, `@v3:e8`), a `loc=` locator, a CSS selector, or `x,y`')
export const cursor = z.string().optional().describe('Continues output that ended with `more:`')
export const flag = (help: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(help)
