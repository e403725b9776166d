// Matches a held message with the page, so that its card tells of what the message carries and of nothing else.
import type { ShownField } from '../../../../shared/page/card-reading.ts'
import { essence, plainWords, singular } from '../../../../shared/text/words.ts'
import { commitOfControl } from '../../policy/kind.ts'
import { gestureOf } from '../../policy/gesture.ts'
import { wordsOfMessage, type Content } from '../../policy/messages/content.ts'
import { leafOf, type Field } from '../../policy/messages/fields.ts'
import type { Effect } from '../../policy/effect.ts'
import { readableName, recordNamedBy, valuesOf } from './message-values.ts'
import { isChanged, isTelling, type Proposal } from './proposal.ts'

const COMPARED_LENGTH = 40
/** A shorter text could stand inside anything, so it must be a whole value. */
const SHORTEST_PART = 4

/** A value of the message, ready to be compared. An editor sends its text with markup around it. */
interface Sent {
  field: Field
  letters: string
}

function holdsText({ field: [, value], letters }: Sent, text: string): boolean {
  const start = essence(text).slice(0, COMPARED_LENGTH)
  if (start.length >= SHORTEST_PART) return letters.includes(start) || value.includes(text)
  return text !== '' && (value === text || (start !== '' && letters === start))
}

function holdsValue(sent: Sent, { kind, value, codes = [], isApart, isInOpenMenu }: ShownField): boolean {
  if (kind === 'text' || kind === 'code') return holdsText(sent, value)
  // A small number could be the id of anything.
  const telling = isApart && !isInOpenMenu ? codes.filter((code) => code.length >= SHORTEST_PART) : codes
  const isCoded = sent.field[1].split(',').some((each) => telling.includes(each))
  return isCoded || (kind === 'choice' && sent.letters !== '' && sent.letters === essence(value))
}

function hasName({ field: [name] }: Sent, field: ShownField): boolean {
  return name !== '' && (name === field.name || plainWords(leafOf(name)) === plainWords(field.label))
}

/** The value of the message that stands for a field of the page. */
function carrierOf(field: ShownField, all: Sent[], proposal: Proposal): Sent | undefined {
  // Two texts of one page may both be called "content".
  const needsValue = field.isApart && field.kind === 'text' && field.value !== '' && !isTelling(field, proposal.risk)
  const byName = needsValue ? undefined : all.find((sent) => hasName(sent, field))
  const isMerelyShown = !isChanged(field) && field.value.length < SHORTEST_PART
  if (byName || isMerelyShown) return byName
  return all.find((sent) => holdsValue(sent, field))
}

/** An address is often named after a menu or a bulk action, as in `/issues/7/labels` and `invoice.void`. */
function isNamedAfter(content: Content, label: string): boolean {
  const wordsOf = (text: string): string[] => text.split(' ').map(singular)
  const named = wordsOf(wordsOfMessage(content))
  return label !== '' && wordsOf(plainWords(label)).every((word) => named.includes(word))
}

/** Whether a field that was not found in the message could be there in another form: encoded, converted or left out. */
function couldBeAmong(unexplained: ShownField[], field: ShownField, { message }: Content): boolean {
  if (message.digest || field.kind === 'secret') return true
  // A form says that a box is not ticked by leaving it out.
  if (field.kind === 'tick' && field.value === 'no') return message.body !== '' || message.channel === 'page'
  if (field.kind !== 'text' && field.kind !== 'code') return unexplained.length > 0 && !field.name
  const length = Math.min(essence(field.value).length, COMPARED_LENGTH)
  return unexplained.some(({ value }) => value.length >= length)
}

/** The input only set the message off, by closing a menu or leaving a field that then saved itself. */
function isOnlyTrigger(effect: Effect | undefined, { control, risk }: Proposal, carried: ShownField[]): boolean {
  if (!effect || carried.length === 0) return false
  if (carried.some(({ kind, value }) => kind === 'choice' && value === control)) return true
  if (commitOfControl(effect) || effect.form?.posts || (risk !== 'submit' && risk !== 'grant')) return false
  return carried.some(({ isInOpenMenu }) => isInOpenMenu) || gestureOf(effect, []) === 'looks'
}

/** The proposal as far as the message bears it out. What the agent entered for something else becomes `unsent`. */
export function carriedBy(content: Content, proposal: Proposal, effect: Effect | undefined): Proposal {
  const { risk } = proposal
  const all = content.fields.map((field) => ({ field, letters: essence(field[1].replace(/<[^<>]*>/g, '')) }))
  const carriers = new Map(proposal.fields.map((field) => [field, carrierOf(field, all, proposal)]))
  const isCarried = (field: ShownField): boolean =>
    carriers.get(field) !== undefined ||
    (field.isInOpenMenu === true && isNamedAfter(content, field.label)) ||
    (field.kind === 'choice' && proposal.rows.length > 0 && isNamedAfter(content, field.value))
  const explained = new Set([...carriers.values()].map((sent) => sent?.field[0]))
  const unexplained = valuesOf(content).filter(({ name }) => !explained.has(name))
  // A payment's message may hold only the id of what the page shows.
  const isOwn = (field: ShownField): boolean =>
    !field.isApart &&
    (risk === 'pay' || ((isChanged(field) || risk === 'send') && couldBeAmong(unexplained, field, content)))

  const edits = proposal.fields.filter((field) => isChanged(field) && isCarried(field))
  const isTrigger = isOnlyTrigger(effect, proposal, edits)
  const kept = proposal.fields.filter((field) => (isTrigger ? edits.includes(field) : isCarried(field) || isOwn(field)))
  const fields = kept.map((field) => {
    const name = carriers.get(field)?.field[0]
    return field.label || !name ? field : { ...field, label: readableName(name) }
  })
  const unsent = proposal.fields.filter((field) => isChanged(field) && !kept.includes(field))
  // The record of a control that only set the message off is not the one that changes.
  const isElsewhere = isTrigger && edits.every(({ isApart }) => isApart)
  const own = recordNamedBy(content)
  const record = own && !proposal.record.includes(own) ? [own] : isElsewhere ? [] : proposal.record
  const namesNothing = unexplained.length + kept.length === 0 && !/\d/.test(content.url.pathname) && risk === 'submit'
  const rows = namesNothing ? [] : proposal.rows
  const trigger = isTrigger && { control: undefined, otherLabels: [], beside: [], question: undefined }
  const sentAfter = isElsewhere ? proposal.control : undefined
  return { ...proposal, ...trigger, fields, unsent, record, rows, sentAfter }
}
