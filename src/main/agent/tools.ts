import { z } from 'zod'
import type { Action } from '../actions/action.ts'
import { actionNamed, CATALOG } from '../actions/catalog.ts'
import { manifestOf } from '../actions/manifest.ts'
import type { Tool } from '../models/model.ts'

export const finishSchema = z.object({ status: z.enum(['done', 'failed']), answer: z.string().trim().min(1) })
export const askUserSchema = z.object({ question: z.string().trim().min(1).max(1000) })

const OWN_TOOLS: Tool[] = [
  {
    name: 'ask_user',
    description: 'Ask for something that only the user knows.',
    parameters: { type: 'object', properties: { question: { type: 'string' } }, required: ['question'] },
  },
  {
    name: 'finish',
    description: 'End the task with the answer.',
    parameters: {
      type: 'object',
      properties: { status: { type: 'string', enum: ['done', 'failed'] }, answer: { type: 'string' } },
      required: ['status', 'answer'],
    },
  },
]

function toolOf(action: Action): Tool {
  const { name, description, parameters } = manifestOf(action)
  return { name, description, parameters }
}

/** The tools on offer in one task. It starts small and only grows, so that a cached prompt stays valid for long. */
export class Toolbox {
  private readonly actions = new Set(CATALOG.filter(({ offered }) => offered === 'always'))

  get tools(): Tool[] {
    return [...[...this.actions].map(toolOf), ...OWN_TOOLS]
  }

  /** Adds the actions that a task or a result calls for. */
  notice(text: string): void {
    for (const action of CATALOG)
      if (action.offered instanceof RegExp && action.offered.test(text)) this.actions.add(action)
  }

  /** The action that a model asked for by name, if the agent may use it. */
  take(name: string): Action | undefined {
    const action = actionNamed(name)
    if (!action || action.offered === 'never') return undefined
    this.actions.add(action)
    return action
  }
}
