import { takeGrowth } from './watch/growth.ts'
import { takeHosts } from './dom/hosts.ts'
import { elementOf, Refused } from './dom/identity.ts'
import { reportCounts } from './read/last-reading.ts'
import { readAheadOfNextChange } from './read/read-ahead.ts'
import * as acting from './methods-for-acting.ts'
import * as reading from './methods-for-reading.ts'
import { observe } from './watch/mutations.ts'
import { addListening } from './dom/controls/roles.ts'
import { surveyAgain } from './read/survey.ts'
import { addClosedRoot } from './dom/tree.ts'

const methods = { ...reading, ...acting }

export type InPage = typeof methods

/** One string crosses the protocol far faster than the objects in it. */
export async function call(name: keyof InPage, input: string): Promise<string> {
  try {
    const method = methods[name] as (...args: unknown[]) => unknown
    return JSON.stringify({ value: await method(...(JSON.parse(input) as unknown[])) })
  } catch (error) {
    if (error instanceof Refused) return JSON.stringify(error.refusal)
    throw error
  }
}

/** Takes in what only the protocol can find: closed shadow roots, and elements with click listeners. */
export function learn(...nodes: Node[]): void {
  for (const node of nodes) {
    if (node instanceof Element) addListening(node)
    else if (node instanceof ShadowRoot) {
      addClosedRoot(node)
      observe(node)
      surveyAgain(node.host)
    }
  }
}

export { noteShownControls } from './teach/hovering.ts'
export { hearGestures, uploadedFile } from './teach/listening.ts'
export { elementOf, readAheadOfNextChange, reportCounts, takeGrowth, takeHosts }
