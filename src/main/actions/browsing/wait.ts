import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { quoted } from '../../../shared/results/inert.ts'
import type { Acted } from '../../../shared/results/items.ts'
import { wordsOf } from '../../../shared/results/lines.ts'
import { hasNote } from '../../../shared/results/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import { caseless } from '../../../shared/text/words.ts'
import { ActionError } from '../../page/errors.ts'
import { findAll } from '../../page/locate/target.ts'
import { readPage, type PageReading } from '../../page/snapshot/reading.ts'
import { defineAction, flag, target, type ActionContext } from '../action.ts'
import { brokenDownload, perform } from '../perform.ts'

const DEFAULT_SECONDS = 10
const POLL_MS = 100

interface Condition {
  what: string
  holds(): Promise<boolean> | boolean
}

function conditionsOf(
  { page, space }: ActionContext,
  args: { text?: string; target?: string; url?: string; download?: boolean },
): Condition[] {
  const { text, url } = args
  const isIn = ({ lines }: PageReading): boolean => caseless(lines.map(wordsOf).join(' ')).includes(caseless(text!))
  const showsText = async (): Promise<boolean> => {
    // The screen is far quicker to read than a long page, and is where news usually shows.
    const screen = await readPage(page.frames, { allowance: 0 })
    return isIn(screen) || (screen.skipped !== undefined && isIn(await readPage(page.frames, {})))
  }
  const showsTarget = async (): Promise<boolean> => {
    try {
      return (await Promise.all((await findAll(page, args.target!)).map((each) => each.call('isVisible')))).includes(
        true,
      )
    } catch (error) {
      if (error instanceof ActionError && (error.code === 'not_found' || error.code === 'stale')) return false
      throw error
    }
  }
  const conditions: (Condition | false | undefined | '')[] = [
    text && { what: `the text ${quoted(clip(text, 60))}`, holds: showsText },
    args.target && { what: clip(args.target, 60), holds: showsTarget },
    url && { what: `an address with ${quoted(clip(url, 60))}`, holds: () => page.activity.url.includes(url) },
    args.download && {
      what: 'a download',
      holds: () => page.activity.download !== undefined && space.downloading.length === 0,
    },
  ]
  return conditions.filter((condition) => typeof condition === 'object')
}

export const wait = defineAction({
  name: 'wait',
  description: 'Wait for text, target, url or download (or until gone).',
  help: 'Waits for text, an element, an address or a download, and returns what changed. With none of them, waits for the page to change.',
  arguments: {
    text: z.string().trim().max(500).optional().describe('Visible text, in any case'),
    target: target.optional(),
    url: z.string().optional().describe('Part of the address'),
    download: flag('A download to finish'),
    gone: flag('Wait for the text or element to go instead'),
    seconds: z.number().positive().max(50).optional().describe('How long to wait at most; 10 unless given'),
  },
  positionals: ['text'],
  examples: ['wait "Order placed"', 'wait --target ".spinner" --gone', 'wait --download --seconds 50'],
  readOnly: true,
  offered: {
    words: /\b(use wait|loading|please wait|processing)\b/i,
    item: (item) => item.kind === 'pending' || item.kind === 'downloading' || hasNote([item], 'view_emptied'),
  },
  plan(context, { gone = false, seconds = DEFAULT_SECONDS, ...args }) {
    const { page, signal } = context
    const conditions = conditionsOf(context, args)
    const what = conditions.map((each) => each.what).join(' and ') + (gone ? ' to go' : '')
    let isMet = false
    const input = async (): Promise<void> => {
      const giveUpAt = performance.now() + seconds * 1000
      while (!page.activity.dialog) {
        const states = await Promise.all(conditions.map(async (each) => each.holds()))
        isMet = states.every((holds) => holds !== gone)
        if (isMet || performance.now() > giveUpAt) return
        await sleep(POLL_MS, undefined, { signal })
      }
    }
    const outcome = (): Acted => {
      if (args.download && page.activity.download === 'broken') throw brokenDownload()
      if (isMet) return { kind: 'acted', verb: 'waited' }
      throw new ActionError(
        'timeout',
        `Waited ${seconds} s for ${what} in vain.`,
        'Take a snapshot to see what is there.',
      )
    }
    const patienceMs = conditions.length > 0 ? 0 : seconds * 1000
    return {
      summary: `Wait${what && ` for ${what}`}`,
      run: () =>
        perform(context, { patienceMs, waits: true, input, outcome, whenUnchanged: what ? 'silent' : undefined }),
    }
  },
})
