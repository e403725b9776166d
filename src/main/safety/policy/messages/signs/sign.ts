// What a message says about itself, and how its names are read. `evidence.ts` weighs that against what the agent did.
import type { Commit } from '../../../../../shared/lang/language.ts'
import { commitOfMessage } from '../../commands.ts'
import { isId, type Content } from '../content.ts'
import { CHANGE_VERB, INSTANT_VERB, READ_VERB, VIEW_VERB, wordsOfName } from '../names.ts'

export type Sign =
  /** It is evidence enough by itself, as a plain GET or a GraphQL query is. */
  | { says: 'proven_read' }
  | { says: 'sign_in' }
  /** Each of its operations is named for reading, or all of its fields are about the view. */
  | { says: 'named_read' }
  /** Its operation is named for a view, as `sort` is, which a drag or a switch may also store. */
  | { says: 'named_view' }
  /**
   * It is named for something that goes on beside any use of a page, such as a read mark or a report of a click. It
   * `isOutright` if it spells out that it marks as read or keeps a draft, so that a command may do no more than that.
   */
  | { says: 'upkeep'; isOutright?: true }
  /** It is named for upkeep, but some button could make a change of that name: a draft, a lock, consent, a cart. */
  | { says: 'maybe_upkeep' }
  | { says: 'nothing' }
  /** It loads a page with an anti-forgery token and no operation, as some search forms do too. */
  | { says: 'token' }
  | { says: 'change'; risk: Commit }

const PAYING = /\b(payments?|charges?|checkout(?! (address|shipping|delivery|contact|coupon|voucher)\b))\b/
// On a button this may buy a plan. In a message's name it is most often done to a folder, a thread or a channel.
const SUBSCRIBING = /\b(un)?subscribe\b/g

export const change = (risk: Commit | undefined): Sign => ({ says: 'change', risk: risk ?? 'submit' })
export const changes = (word: string): boolean => INSTANT_VERB.test(word) || CHANGE_VERB.test(word)
export const riskIn = (words: string): Commit | undefined =>
  commitOfMessage(
    words
      .replace(PAYING, 'pay')
      .replace(SUBSCRIBING, 'submit')
      .replace(/\bposts?\b/, ''),
  )

/** A batch in a path is written with commas, as in `invoice.void,invoice.list`. */
export function namesOf({ operations, lastStep }: Content): string[] {
  return operations.length > 0 ? operations.filter((name) => !isId(name)) : lastStep.split(/,|%2C/i)
}

export function readingSign(content: Content): Sign | undefined {
  const names = namesOf(content)
  // A frame whose operation ends in "request" asks for what it names, as `complete_request` does.
  const endsOf = (name: string): string[] => {
    const words = wordsOfName(name)
    return content.message.channel === 'socket' && words.at(-1) === 'request' && !words.some(changes)
      ? ['list']
      : [words[0]!, words.at(-1)!]
  }
  const isOperation = (name: string): boolean => content.operations.length > 0 || /\w\.\w|^[A-Z]\w+[A-Z]/.test(name)
  const reads = (name: string): boolean => endsOf(name).some((word) => READ_VERB.test(word))
  const views = (name: string): boolean => isOperation(name) && endsOf(name).some((word) => VIEW_VERB.test(word))
  if (names.length === 0 || !names.every((name) => reads(name) || views(name))) return undefined
  return { says: names.every(reads) ? 'named_read' : 'named_view' }
}
