// The chosen model reads limits from the user's words alone. It lifts none that the rules understood.
import { z } from 'zod'
import type { Limit, ModelLimit } from '../../../shared/tasks/limit.ts'
import { squash } from '../../../shared/text/strings.ts'
import { isCurrency, unitNamed } from '../../../shared/text/values/units.ts'
import { searchable } from '../../../shared/text/words.ts'
import type { SideQuestion } from '../../models/side-question.ts'
import { implies, isLike, limitOf } from '../../safety/limits/acts.ts'
import { listLimits, withLimit, withoutLimit, type Limits } from '../../safety/limits/limits.ts'
import { readingOf, unclearLimit } from '../../safety/limits/reading/rules.ts'
import { isMisread, withReplacedGuesses, type Quoted } from './weighing.ts'

/** Enough to load a local model and read the instructions on a slow computer. */
const DEADLINE_MS = 120_000
const MOST_LIMITS = 12

const INSTRUCTIONS = `A user gives a browser agent a task. List the limits in it: what the agent must NOT do, or must ask about first. Do not do the task.
Most tasks have none. What the user asks for is never a limit. Nor is a search filter, a wish about the answer or a message's wording, the text of a message, the name of a setting, a remark about the past, or leave to go ahead without asking.

Reply with JSON only: {"limits":[...]}. Each limit has "quote", the user's exact words that set it, and a "kind":
- "read_only": change nothing at all, only look.
- "never", with "verb": forbidden, or kept for the user to do.
- "pause_at", with "verb": ask first. Use it, and not "never", for a prohibition with "unless", "until", "except" or "without asking".
- "cap", with "amount" (a number) and "currency" (as the user wrote its sign, else an ISO code, else ""): the most to pay in all.
- "unclear": it restricts what may be done, but too vaguely for the other kinds.
"verb" is one plain English verb. Where one fits, use: pay, send, delete, submit, save, download, upload, archive, cancel, reply, share, visit, or change for any change.
Give one limit for each verb, even where they share a quote. For an idiom, or for "do that", give the verb that is meant.
Add "object", in the user's own words, only if the limit is about particular things and others are allowed. "Anything", "anyone" and "it" are no objects.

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

const comparable = (text: string): string => searchable(text).replace(/[^\p{L}\p{N}]/gu, '')

/** A limit counts only if the words that it quotes are the user's. One that cannot be used does not spoil the others. */
export function limitsQuestion(text: string): SideQuestion<ModelLimit[]> {
  const said = comparable(text)
  const byRules = readingOf(text)
  const usable = (item: unknown): Quoted[] => {
    const read = readLimit.safeParse(item).data
    if (!read || !comparable(read.quote) || !said.includes(comparable(read.quote))) return []
    const quoted = { limit: limitFrom(read), quote: read.quote }
    return isMisread(quoted, byRules) ? [] : [quoted]
  }
  const answer = z
    .object({ limits: z.array(z.unknown()) })
    .transform(({ limits }) => withReplacedGuesses(limits.flatMap(usable).slice(0, MOST_LIMITS), byRules))
  return { instructions: INSTRUCTIONS, text: `Task: ${text}`, answer, deadlineMs: DEADLINE_MS }
}

/** Puts what a model has read in place of the guesses, unless it is in force already or like a limit that the user has removed. */
export function withModelLimits(limits: Limits, read: ModelLimit[], removed: Limit[] = []): Limits {
  const kept = read.filter((limit) => !removed.some((other) => isLike(limit, other)))
  return kept.reduce(
    (sum, { replaces: _replaces, ...limit }) =>
      listLimits(sum).some((other) => implies(other, limit)) ? sum : withLimit(sum, limit),
    kept.flatMap(({ replaces = [] }) => replaces).reduce(withoutLimit, limits),
  )
}
