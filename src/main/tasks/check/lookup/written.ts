// Text that came from the user or the agent, and not from a page.
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { Label } from '../../../../shared/lang/label.ts'
import type { ResultItem } from '../../../../shared/results/items.ts'
import { has } from '../../../../shared/results/result.ts'
import type { SavedFile } from '../../../../shared/results/sources.ts'
import type { Step, Task } from '../../../../shared/tasks/task.ts'
import { conventionOf, scan } from '../../../../shared/text/values/scan.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import { phraseOf } from '../../../../shared/text/words.ts'
import { sheetIn, textIn } from '../../../store/user-files.ts'
import type { Claim } from '../claims.ts'
import type { Sighting } from '../views.ts'
import { agrees, meaningsOf } from './sightings.ts'

const LARGEST_READ_BYTES = 2_000_000
/** These actions look for their text, and never enter it. */
const ONLY_LOOK = new Set(['find', 'find-best', 'select', 'wait'])
const ENTERS = /^\W*(?:type|fill|enter|write|input|put|set|search)/i

/** An index of texts, which says whether they hold a claim. */
export class Writing {
  private readonly phrases: string
  private readonly values = new Map<string, Map<string, Value>>()

  constructor(texts: string[]) {
    this.phrases = texts.map(phraseOf).join('|')
    const convention = conventionOf(texts.join('\n'))
    for (const value of texts.flatMap((text) => scan(text, convention)))
      for (const key of meaningsOf(value))
        this.values.set(key, (this.values.get(key) ?? new Map()).set(value.text, value))
  }

  holds({ phrase, values: [value] }: Claim): boolean {
    if (phrase) return this.phrases.includes(phrase)
    return value!.keys.some((key) => [...(this.values.get(key)?.values() ?? [])].some((own) => agrees(value!, own)))
  }
}

function textsOfFile({ path, bytes }: SavedFile): string[] {
  if (bytes > LARGEST_READ_BYTES) return []
  try {
    const text = textIn(readFileSync(path), path)
    if (!/\.[ct]sv$/i.test(path)) return text.split('\n')
    const { columns, rows } = sheetIn(text, path)
    return [...columns, ...rows.flatMap(({ cells }) => cells)]
  } catch {
    // A file that has gone, is damaged or holds no text vouches for nothing.
    return []
  }
}

export function usersWords({ text, remarks, pauses, attachments = [] }: Task): Writing {
  const replies = pauses.flatMap(({ answer }) =>
    answer?.kind === 'replied' ? answer.text : answer?.kind === 'denied' ? answer.note : [],
  )
  const files = attachments.flatMap((file) => [basename(file.path), ...textsOfFile(file)])
  return new Writing([text, ...remarks.map((remark) => remark.text), ...replies, ...files])
}

function argumentsNamed(
  name: 'text' | 'url' | 'intent',
  action: unknown,
  args: Record<string, unknown> = {},
): string[] {
  const inner = Array.isArray(args.actions) ? (args.actions as Record<string, unknown>[]) : []
  const own = typeof args[name] === 'string' && !ONLY_LOOK.has(String(action)) ? [args[name]] : []
  return [...own, ...inner.flatMap((call) => argumentsNamed(name, call.action, call))]
}

function isFilling(item: ResultItem): boolean {
  return item.kind === 'batched' ? item.result.items.some(isFilling) : item.kind === 'acted' && item.verb === 'filled'
}

interface Entry {
  step: number
  writing: Writing
  /** Set for the words of an address, which only the page at that address echoes. */
  url?: string
  /** Its step succeeded, so the text is in a field. */
  isTyped?: boolean
  /** It was typed to look something up, which does not make it so. */
  isQuery?: boolean
}

/** What the agent entered, so that a page's echo of it does not pass for evidence. */
export class Echoes {
  private readonly entries: Entry[] = []
  private readonly opened = new Set<string>()

  constructor(steps: Step[]) {
    let keys = ''
    for (const { number: step, action, recorded, page, items, state } of steps) {
      const key = action === 'press' ? String(recorded?.args.key) : ''
      keys = key.length === 1 ? keys + key : ''
      const intents = argumentsNamed('intent', action, recorded?.args)
      const entering = intents.filter((intent) => ENTERS.test(intent) || items.some(isFilling))
      const typed = [...argumentsNamed('text', action, recorded?.args), ...entering, keys]
      if (typed.some(Boolean)) {
        const isQuery = new Label([recorded?.target?.name, recorded?.target?.role, ...intents].join(' ')).has('search')
        this.entries.push({ step, writing: new Writing(typed), isQuery, isTyped: state === 'ok' })
      }

      for (const address of page ? argumentsNamed('url', action, recorded?.args) : []) {
        const url = URL.parse(address, page!.url)
        if (!url) continue
        const path = has(items, 'http_error') ? url.pathname.split('/') : []
        this.entries.push({ step, url: page!.url, writing: new Writing([...url.searchParams.values(), ...path]) })
        if (url.href === page!.url) this.opened.add(url.href)
      }
    }
  }

  /** The step in which the agent typed the claim. A search counts only for a sentence that tells of the search. */
  entering(claim: Claim, sentence: string): number | undefined {
    const counts = ({ isTyped, isQuery, writing }: Entry): boolean =>
      isTyped === true && writing.holds(claim) && (!isQuery || new Label(sentence).has('search'))
    return this.entries.findLast(counts)?.step
  }

  /** The sightings that cannot be echoes. */
  without(claim: Claim, sightings: Sighting[]): Sighting[] {
    const entries = this.entries.filter(({ writing }) => writing.holds(claim))
    const isAddress = claim.values[0]?.kind === 'address'
    const genuine = sightings.filter(({ line: { kind, view }, column }) => {
      const isInUrl = kind === 'title' && column === 1
      if (isInUrl && isAddress) return true
      // That the agent's own address opens says nothing of the numbers in it.
      if (isInUrl && !claim.phrase && this.opened.has(view.page.url)) return false
      return !entries.some(({ step, url }) => step <= view.step.number && (!url || url === view.page.url))
    })
    // Searching for a name or an ID that a page gave makes it no less real.
    const isName = !claim.values[0]?.unit && claim.text.length > 3
    return isName && genuine.length > 0 ? [...new Set([...genuine, ...sightings])] : genuine
  }
}
