import { z } from 'zod'
import type { LoggedRequest } from '../../../shared/results/logs.ts'
import { done } from '../../../shared/results/result.ts'
import { readConsole } from '../../page/logs/console.ts'
import { defineAction, flag, type Output } from '../action.ts'

const MOST_SHOWN = 50
const ASSETS = new Set(['image', 'font', 'stylesheet', 'script', 'media', 'manifest', 'preflight', 'other'])

function isLoadedAsset({ type, status = 0, error }: LoggedRequest): boolean {
  return ASSETS.has(type) && status < 400 && !error
}

export const consoleLog = defineAction({
  name: 'console',
  description: "The page's console.",
  help: `The last ${MOST_SHOWN} messages and uncaught errors of the page and its frames since it loaded, with secrets hidden.`,
  arguments: { errors: flag('Only errors') },
  positionals: [],
  examples: ['console', 'console --errors'],
  readOnly: true,
  offered: 'never',
  plan({ page }, { errors }) {
    const run = async (): Promise<Output> => {
      const { messages, total } = await readConsole(page, (all) =>
        all.filter(({ level }) => !errors || level === 'error').slice(-MOST_SHOWN),
      )
      return done({ kind: 'console', messages, others: total - messages.length })
    }
    return { summary: 'Read the console', run }
  },
})

export const network = defineAction({
  name: 'network',
  description: 'Recent requests.',
  help: `The tab's last ${MOST_SHOWN} requests with their statuses, with secrets hidden. Pictures, scripts and styles that loaded are left out. It shows no headers or bodies.`,
  arguments: {
    text: z.string().min(1).optional().describe('Only addresses whose host or path holds this, of any type'),
  },
  positionals: ['text'],
  examples: ['network', 'network /api/'],
  readOnly: true,
  offered: 'never',
  plan({ page }, { text }) {
    // A filter on the query would let a caller guess a hidden value letter by letter.
    const isWanted = (request: LoggedRequest): boolean =>
      text ? request.url.replace(/[?#].*|\/\/[^/]*@/g, '').includes(text) : !isLoadedAsset(request)
    const run = async (): Promise<Output> => {
      const all = page.network.requests
      const requests = all.filter(isWanted).slice(-MOST_SHOWN)
      return done({ kind: 'network', requests, others: all.length - requests.length })
    }
    return { summary: 'List the requests', run }
  },
})
