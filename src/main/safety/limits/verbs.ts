// The verbs that limits are about, so that a limit holds where a page or a request uses another word for the same thing.
import type { Act } from '../../../shared/tasks/limit.ts'
import { plainWords, stem } from '../../../shared/text/words.ts'

type Change = NonNullable<Act['change']>

/** Verbs that mean the same to the gate. */
export interface Meaning {
  /** The first names the meaning. */
  verbs: string[]
  /** The kind of change that it is. Opening a page or a download is none. */
  change?: Change
  /** It stands for every change of its kind. */
  isWhole?: boolean
}

const listed = (verbs: string): string[] => verbs.split(/,\s+/)
const whole = (change: Change, verbs: string): Meaning => ({ verbs: listed(verbs), change, isWhole: true })
const partOf = (change: Change | undefined, meanings: string): Meaning[] =>
  meanings.split(/;\s+/).map((verbs) => ({ verbs: listed(verbs), change }))

const MEANINGS: Meaning[] = [
  whole('pay', 'pay, buy, purchase, order, spend, book, checkout, check out, charge'),
  whole('send', 'send, publish, post, email, go live'),
  whole('delete', 'delete, remove, erase, trash, bin, destroy, discard, purge, wipe, throw away, throw out, get rid'),
  whole('grant', 'grant, authorize, authorise'),
  whole('run', 'run, execute'),
  whole('upload', 'upload, attach'),
  whole('submit', 'submit'),
  whole('any', 'change, modify, touch, alter, edit, mess with'),
  ...partOf('pay', 'subscribe; donate; transfer, wire; refund; renew; upgrade; bid; withdraw; sell; reserve'),
  ...partOf('send', 'reply, respond; forward; comment; invite; contact, message; notify; tweet'),
  ...partOf('delete', 'cancel; unsubscribe; empty; deactivate, disable, turn off; uninstall; revoke'),
  ...partOf(
    'submit',
    `save, update, store; archive; mark; move; rename; create; share; confirm; approve; accept, agree; reject, decline;
    merge; deploy; install; close; assign; sign up, register; sign out, log out, logout; follow; block, ban; reset;
    stop, shut down, shutdown, power off, halt, terminate, kill; restart, reboot; enable, activate, turn on`,
  ),
  ...partOf(undefined, 'download, export; visit, open, go, navigate, browse; show, view, expand; type, enter, fill'),
  ...partOf(undefined, 'sign in, log in, login; print'),
]

/** In a path or a label these are most often things, as in `/orders/7/archive`. */
const ALSO_NOUNS = new Set(listed('order, purchase, book, charge, post, email, message, contact, comment, store, bin'))
const IRREGULAR = new Map(
  Object.entries({ sent: 'send', bought: 'buy', paid: 'pay', spent: 'spend', sold: 'sell', submission: 'submit' }),
)

const keyOf = (words: string): string => words.split(' ').map(stem).join(' ').replace(/ll$/, 'l')
const VERBS = new Map(MEANINGS.flatMap((meaning) => meaning.verbs.map((verb) => [keyOf(verb), { verb, meaning }])))

export function meaningOf(verb: string): Meaning | undefined {
  return VERBS.get(keyOf(verb))?.meaning
}

/** The known verb that the user's plain words start with, in any of its forms, and how many words it takes. */
export function verbAtStart([first = '', second]: string[]): { verb: string; length: number } | undefined {
  const forms = [
    first,
    IRREGULAR.get(first) ?? first.replace(/ied$/, 'y').replace(/ed$/, 'ing'),
    first.replace(/s$/, ''),
  ]
  const pair = forms.map((form) => VERBS.get(keyOf(`${form} ${second}`))).find(Boolean)
  const found = pair ?? forms.map((form) => VERBS.get(keyOf(form))).find(Boolean)
  return found && { verb: found.verb, length: pair ? 2 : 1 }
}

export function meaningAtStart(text: string): Meaning | undefined {
  return meaningOf(verbAtStart(plainWords(text).split(' '))?.verb ?? '')
}

export const startsWithVerb = (text: string): boolean => meaningAtStart(text) !== undefined
export const isAlsoNoun = (verb: string): boolean => ALSO_NOUNS.has(verb)

/** The meanings that a label or the name of a request has a verb for. */
export function meaningsIn(text: string): Set<Meaning> {
  const words = plainWords(text).split(' ')
  const found = words.flatMap(
    (word, index) => VERBS.get(keyOf(`${word} ${words[index + 1]}`)) ?? VERBS.get(keyOf(word)) ?? [],
  )
  return new Set(found.filter(({ verb }) => !isAlsoNoun(verb)).map(({ meaning }) => meaning))
}
