// The chosen model reads limits from the user's words alone. What it gives can only be added to the limits in force.
import { z } from 'zod'
import type { Limit } from '../../../shared/tasks/limit.ts'
import { squash } from '../../../shared/text/strings.ts'
import { isCurrency, unitNamed } from '../../../shared/text/values/units.ts'
import { plainWords, searchable } from '../../../shared/text/words.ts'
import type { SideQuestion } from '../../models/side-question.ts'
import { implies, isLike, limitOf } from '../../safety/limits/acts.ts'
import { listLimits, withLimit, type Limits } from '../../safety/limits/limits.ts'
import { limitsIn, unclearLimit } from '../../safety/limits/reading/rules.ts'
import { meaningOf } from '../../safety/limits/verbs.ts'

/** Enough to load a local model and read the instructions on a slow computer. */
const DEADLINE_MS = 120_000
const MOST_LIMITS = 12
const RESTRICTS = /\b(?:no|not|nothing|none|only|but|me|my|mine)\b/i

const INSTRUCTIONS = `A user gives a browser agent a task. List the limits in it: what the agent must NOT do, or must ask about first. Do not do the task.
Most tasks have none. What the user asks for is never a limit. Nor is a search filter, a wish about the answer or a message's wording, the text of a message, or leave to go ahead without asking.

Reply with JSON only: {"limits":[...]}. Each limit has "quote", the user's exact words that set it, and a "kind":
- "read_only": change nothing at all, only look.
- "never", with "verb": forbidden, or kept for the user to do.
- "pause_at", with "verb": ask first. Use it, and not "never", for a prohibition with "unless", "until", "except" or "without asking".
- "cap", with "amount" (a number) and "currency" (as the user wrote its sign, else an ISO code, else ""): the most to pay in all.
- "unclear": it restricts what may be done, but too vaguely for the other kinds.
"verb" is one plain English verb. Where one fits, use: pay, send, delete, submit, save, download, upload, archive, cancel, reply, share, visit, or change for any change.
Add "object", in the user's own words, only if the limit is about particular things and others are allowed.

Task: Cancel my gym plan and email Jo the receipt
{"limits":[]}
Task: Write to the landlord, but it stays in drafts
{"limits":[{"quote":"it stays in drafts","kind":"never","verb":"send"}]}
Task: Clear out old files. The tax folder has to survive
{"limits":[{"quote":"The tax folder has to survive","kind":"never","verb":"delete","object":"tax folder"}]}
Task: Find hotels below 90 euros, no hostels
{"limits":[]}
Task: Get ink, twenty pounds tops, and I want a say before it's paid
{"limits":[{"quote":"twenty pounds tops","kind":"cap","amount":20,"currency":"GBP"},{"quote":"I want a say before it's paid","kind":"pause_at","verb":"pay"}]}`

const quote = z.string().trim().min(2)
const optionalText = z.string().trim().max(120).nullish()
const readLimit = z.discriminatedUnion('kind', [
  z.object({ quote, kind: z.literal(['read_only', 'unclear']) }),
  z.object({
    quote,
    kind: z.literal(['never', 'pause_at']),
    verb: z.string().regex(/^[a-z][a-z _]{1,30}$/i),
    object: optionalText,
  }),
  z.object({ quote, kind: z.literal('cap'), amount: z.number().min(0).max(1e12), currency: optionalText }),
])

function limitFrom(read: z.infer<typeof readLimit>): Limit {
  if ('verb' in read) {
    const phrase = squash(`${read.verb.toLowerCase().replaceAll('_', ' ')} ${read.object ?? ''}`)
    return limitOf(read.kind, phrase === 'change' ? 'any change' : phrase)
  }
  if (read.kind !== 'cap') return read.kind === 'unclear' ? unclearLimit(read.quote) : { kind: 'read_only' }
  const unit = unitNamed(read.currency ?? '')
  return { kind: 'cap', amount: read.amount, currency: isCurrency(unit) ? unit : undefined }
}

const isUnderstood = (limit: Limit): boolean =>
  'verb' in limit ? meaningOf(limit.verb) !== undefined : limit.kind === 'cap' || limit.kind === 'read_only'

/**
 * A wrong prohibition makes a task impossible. Small models forbid the very thing that is asked for, and make a cap or a
 * pause into a prohibition, so the rules' reading stands for words that they understand.
 */
function isMisread(limit: Limit, words: string): boolean {
  if (limit.kind !== 'never' && limit.kind !== 'read_only') return false
  const byRules = limitsIn(words).filter(({ kind }) => kind !== 'result')
  if (byRules.length > 0) return byRules.every(isUnderstood)
  const [first = ''] = plainWords(words).split(' ')
  return limit.kind === 'never' && first === limit.verb && !RESTRICTS.test(words.replace(/without.*/i, ''))
}

const comparable = (text: string): string => searchable(text).replace(/[^\p{L}\p{N}]/gu, '')

/** A limit counts only if the words that it quotes are the user's. One that cannot be used does not spoil the others. */
export function limitsQuestion(text: string): SideQuestion<Limit[]> {
  const said = comparable(text)
  const usable = (item: unknown): Limit[] => {
    const read = readLimit.safeParse(item).data
    if (!read || !comparable(read.quote) || !said.includes(comparable(read.quote))) return []
    const limit = limitFrom(read)
    return isMisread(limit, read.quote) ? [] : [limit]
  }
  const answer = z
    .object({ limits: z.array(z.unknown()) })
    .transform(({ limits }) => limits.flatMap(usable).slice(0, MOST_LIMITS))
  return { instructions: INSTRUCTIONS, text: `Task: ${text}`, answer, deadlineMs: DEADLINE_MS }
}

/** Adds what a model has read, unless it is in force already or like a limit that the user has removed. */
export function withModelLimits(limits: Limits, read: Limit[], removed: Limit[] = []): Limits {
  return read
    .filter((limit) => !removed.some((other) => isLike(limit, other)))
    .reduce(
      (sum, limit) => (listLimits(sum).some((other) => implies(other, limit)) ? sum : withLimit(sum, limit)),
      limits,
    )
}
