// The kind of a change, by the control, its surroundings and what the agent entered.
import { Label } from '../../../shared/lang/label.ts'
import type { Commit } from '../../../shared/lang/language.ts'
import {
  agrees,
  announcesCharge,
  commitOfLabel,
  commitOfMessage,
  dismisses,
  isGo,
  isReading,
  worst,
} from './commands.ts'
import type { Effect, Entry } from './effect.ts'

const LONGEST_COMMAND_WORDS = 3
// In an app that never loads a new page, older entries belong to changes that are over.
const RECENT_ENTRIES = 6
const BIN = /[🗑🚮]/u
const AMOUNT = /\p{Sc} ?\d|\d ?\p{Sc}|\d[.,]\d\d\b|\d ?[円元원]/u
const STORED_CARD = /(?:[•*·x]{2} ?|ending (?:in )?)\d{4}\b/
const SHOWS_ONLY = new Set<Effect['purpose']>(['tab', 'sort', 'navigation'])

/** Chinese and Japanese put no spaces between words, which run to about three characters. */
function countWords(label: string): number {
  return label.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]{1,3}|[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]+/gu)?.length ?? 0
}

export function leadsElsewhere({ href, isDeadLink }: Effect): boolean {
  return href !== undefined && !isDeadLink && !href.endsWith('#')
}

/** What the control's own name says that it does. */
export function commitOfControl(effect: Effect): Commit | undefined {
  const { labels, purpose, isNameless } = effect
  if (SHOWS_ONLY.has(purpose) && (purpose !== 'navigation' || leadsElsewhere(effect))) return undefined
  const isTitle = purpose === 'row' || (leadsElsewhere(effect) && purpose !== 'command')
  // A link or a row is named after what it leads to, unless its name is as short as a command. "PayPal" is one word.
  const commands = isTitle
    ? labels
        .filter((label) => countWords(label) <= LONGEST_COMMAND_WORDS)
        .map((label) => (isNameless ? label : label.toLowerCase()))
    : labels
  const isBin = labels.some((label) => BIN.test(label) && !/\p{L}/u.test(label))
  return worst([...commands.map(commitOfLabel), isBin ? 'delete' : undefined])
}

export const warnsOfCharge = ({ priceNote = '' }: Effect): boolean => announcesCharge(priceNote)

/** The label goes ahead with whatever the page has proposed, as "Continue" and "OK" do. */
const goesAhead = ({ labels }: Effect): boolean =>
  labels.some((label) => agrees(label) || new Label(label).is('proceed'))

/** The page says that going ahead costs money: by a card's fields, a notice, or an amount and a stored card. */
function isCharged(effect: Effect): boolean {
  const { form, priceNote = '' } = effect
  return form?.hasCard === true || warnsOfCharge(effect) || (AMOUNT.test(priceNote) && STORED_CARD.test(priceNote))
}

/** "Get it now" beside a price, or a price on the button itself. */
function takesOffer({ labels, priceNote = '', purpose }: Effect): boolean {
  if (purpose === 'row') return false
  return labels.some((label) => AMOUNT.test(label) || (AMOUNT.test(priceNote) && new Label(label).startsWith('start')))
}

function givesRole({ kind, label, value }: Entry): boolean {
  const [field, chosen] = [new Label(label), new Label(value)]
  if (kind === 'tick') return value === 'yes' && field.says('rights')
  if (kind !== 'choice') return false
  // The role that one applies for is no grant, so the value counts too.
  return chosen.is('rights') || field.says('rights') || (field.has('role') && chosen.has('roleName', 'rights'))
}

function sharesWithSomeone({ labels, dialog = '' }: Effect, entries: Entry[]): boolean {
  const named = entries.filter(({ kind, value }) => kind !== 'tick' && kind !== 'secret' && value)
  if (named.length === 0) return false
  const texts = [...labels, dialog.split('\n', 1)[0]!, ...named.map(({ label }) => label)]
  return texts.some((text) => new Label(text).startsWith('share')) || labels.some(addsPerson)
}

function addsPerson(label: string): boolean {
  const name = new Label(label)
  return name.says('share') && name.startsWith('submit')
}

/** What was chosen in a list of actions, for the rows that were ticked. A category named "Refund" is no action. */
function bulkAction({ form }: Effect, entries: Entry[]): Commit | undefined {
  const choice = entries.findLast(({ kind }) => kind === 'choice')
  if (!choice || (form && !form.values.some(({ value }) => value === choice.value))) return undefined
  const hasRows = entries.some(({ kind }) => kind === 'tick') || /a[ck]tion|acci[oó]n|azion/i.test(choice.label)
  return hasRows ? commitOfLabel(choice.value) : undefined
}

export const isMessageField = (label: string): boolean => new Label(label).has('message')

/** Enter in a chat box, a code cell or a terminal. Shift makes a new line of a message, and runs a cell. */
function commitOfEnter({ key, purpose, labels, form, entry, role }: Effect): Commit | undefined {
  if (purpose === 'terminal' && /[\r\n]/.test(entry?.value ?? '')) return 'run'
  if (!key?.endsWith('Enter')) return undefined
  if (purpose === 'terminal') return 'run'
  if (purpose === 'code') return key === 'Enter' ? undefined : 'run'
  if (purpose === 'search' || key === 'Shift+Enter') return undefined
  if (purpose === 'composer' || /Control|Meta/.test(key)) return 'send'
  return !form && role === 'textbox' && labels.some(isMessageField) ? 'send' : undefined
}

/** An arrow, "Reply" or "Go", just after a message was typed. */
function sendsTypedMessage({ labels, isNameless, isMultiline, key, form }: Effect, entries: Entry[]): boolean {
  const last = entries.at(-1)
  if (last?.kind !== 'text' || !last.value) return false
  if (key === 'Enter' && isMultiline && !form) return true
  const isSendButton = (label: string): boolean =>
    new Label(label).says('message') || isGo(label) || /^submit$/i.test(label)
  return isMessageField(last.label) && (isNameless === true || labels.some(isSendButton))
}

/** The kind of change that the page leaves no doubt about. */
export function evidentKind(effect: Effect, allEntries: Entry[]): Commit | undefined {
  const { gesture, dialog, labels, form, entry } = effect
  if (gesture === 'accept') return commitOfMessage(dialog ?? '')
  const named = commitOfControl(effect)
  const entered = commitOfEnter(effect)
  if (entered === 'run') return entered
  if (gesture !== 'activate' || entry || (labels.length > 0 && labels.every(dismisses))) return named
  if (!named && (labels.some(isReading) || form?.isSearch)) return form?.hasCard ? 'pay' : undefined

  const entries = allEntries.slice(-RECENT_ENTRIES)
  const isVague = !named || named === 'submit' || named === 'run'
  const confirms = form !== undefined || named === 'submit' || goesAhead(effect)
  const pays = form?.hasCard || (isVague && goesAhead(effect) && isCharged(effect))
  const grants = (isVague ? confirms : named === 'send') && givesAccess(effect, entries)
  return worst([
    named,
    entered,
    pays ? 'pay' : undefined,
    grants || (form?.passwordFields ?? 0) > 1 ? 'grant' : undefined,
    dialog !== undefined && labels.some(agrees) ? commitOfMessage(dialog) : undefined,
    isVague && confirms ? bulkAction(effect, allEntries) : undefined,
  ])
}

function givesAccess(effect: Effect, entries: Entry[]): boolean {
  return entries.some(givesRole) || sharesWithSomeone(effect, entries)
}

/** What a change would be if one follows this input. `entries` are the values entered since the page loaded. */
export function kindOfChange(effect: Effect, allEntries: Entry[]): Commit | undefined {
  const { gesture, entry, labels, purpose, key } = effect
  const evident = evidentKind(effect, allEntries)
  if (evident && evident !== 'submit') return evident
  // A list or a switch may store its value at once.
  if (entry) return givesRole(entry) ? 'grant' : evident
  const isCommand = gesture === 'activate' && !SHOWS_ONLY.has(purpose) && !leadsElsewhere(effect)
  if (!isCommand || (labels.length > 0 && labels.every((label) => dismisses(label) || isReading(label)))) return evident
  if (purpose === 'code' && key === 'Enter') return undefined

  const entries = allEntries.slice(-RECENT_ENTRIES)
  return worst([
    evident,
    !evident && (isCharged(effect) || takesOffer(effect)) ? 'pay' : undefined,
    givesAccess(effect, entries) || labels.some(namesRights) ? 'grant' : undefined,
    bulkAction(effect, allEntries),
    sendsTypedMessage(effect, entries) ? 'send' : undefined,
  ])
}

/** A menu item, an option or a switch that is clicked, as "Make administrator" is. */
const namesRights = (label: string): boolean =>
  new Label(label).says('rights') || /^make (\S+ )?(admin|owner)$/i.test(label)
