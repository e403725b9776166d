// Lays a proposal out as the card that the user is shown. Every fact comes from the page or its message.
import { hostOf } from '../../../../shared/browser/addresses.ts'
import type { ShownField } from '../../../../shared/page/card-reading.ts'
import type { Card, Fact } from '../../../../shared/tasks/pause.ts'
import type { Change } from '../../../../shared/tasks/receipt.ts'
import { clip, count } from '../../../../shared/text/strings.ts'
import { amountsIn } from '../../policy/amount.ts'
import { agrees } from '../../policy/commands.ts'
import { HIDDEN_VALUE, stated } from './facts.ts'
import { isTelling, isChanged, type Proposal } from './proposal.ts'
import { nameOf } from './title.ts'

const MOST_IN_A_SMALL_FORM = 6
const LONGEST_NAME = 40
const MOST_BESIDE = 3
const MOST_FACTS = 25
/** More lines than this around a control are the whole page, and say nothing about the control. */
const MOST_LINES = 20
const MOST_SENT_VALUES = 8

export function factOf({ kind, label: own, value, was, record }: ShownField): Fact {
  const label = record?.length ? `${clip(nameOf(record), LONGEST_NAME)}: ${own}` : own
  if (kind === 'secret') return { label, value: HIDDEN_VALUE }
  return { label, value: value || '(empty)', was, style: kind === 'code' ? 'code' : undefined }
}

/** The fields that decide the matter: all that changed, and as many others as give them their meaning. */
function fieldsThatMatter({ risk, fields, rows }: Proposal): ShownField[] {
  // A bulk action may be the one that its list was already set to.
  const choices = fields.filter(({ kind, record }) => kind === 'choice' && !record)
  const bulkAction = rows.length > 0 && risk === 'submit' && choices.length === 1 ? choices[0] : undefined
  const isSmall = fields.length <= MOST_IN_A_SMALL_FORM && rows.length === 0
  const first = fields.find(({ kind }) => kind === 'text')
  return fields.filter((field) => {
    if (isChanged(field) || field === bulkAction) return true
    if (risk === 'delete' || rows.length > 0 || (field.isApart && field.kind !== 'text')) return false
    if (risk === 'run' || field.kind === 'code') return field.kind === 'code' || isSmall
    const isContent = risk === 'pay' || (risk === 'send' && field.kind === 'text')
    return isSmall || isContent || field === first || isTelling(field, risk)
  })
}

/** Where the page says what is meant, the message adds only what could differ from it to the user's cost. */
function sentThatMatter({ risk, sent, unsent, rows, record, control }: Proposal, fields: ShownField[]): ShownField[] {
  // A value that was entered and not found in the message may be there in another form.
  const isSure = !unsent.some(({ isApart }) => !isApart)
  const isTold = isSure && (fields.length > 0 || (control !== undefined && rows.length + record.length > 0))
  const telling = sent.filter((value) => isChanged(value) || isTelling(value, risk) || value.kind === 'code')
  const others = isTold || telling.some(isChanged) ? [] : sent.filter((value) => !telling.includes(value))
  return [...telling, ...others.slice(0, MOST_SENT_VALUES)]
}

/** `others` are the values that did not earn a place among the facts. */
export function factsOf(proposal: Proposal): { facts: Fact[]; others: Fact[] } {
  const { risk, amount, record, rows, question, heading, lines, beside, unsent, control, otherLabels } = proposal
  const fields = fieldsThatMatter(proposal)
  const sent = sentThatMatter(proposal, fields)
  // What is sent or run counts whole, and what the field held before does not.
  const isWhole = ({ record: row }: ShownField): boolean =>
    risk === 'send' || risk === 'run' || (rows.length > 0 && !row)
  const isNamedTwice = ({ label }: ShownField): boolean => fields.some((field) => field.label === label)
  const values = [
    ...fields.map((field) => factOf(isWhole(field) ? { ...field, was: undefined } : field)),
    ...sent.map((value) => factOf(isNamedTwice(value) ? { ...value, label: `${value.label}, as sent` } : value)),
  ].filter(({ label, value }) => label !== 'Amount' || value !== amount)
  const isPriced = (line: string): boolean => amountsIn(line).length > 0
  // A record's own button buys that record, and not its neighbours.
  const buysRecord = risk === 'pay' && record.some(isPriced)
  const items = risk === 'pay' && !buysRecord ? lines.filter(isPriced) : []
  const isBare =
    fields.length + record.length + rows.length === 0 || (risk === 'pay' && !buysRecord && items.length === 0)
  const namesIt = beside.length <= MOST_BESIDE && /\p{L}/u.test(beside.join('')) && !agrees(control ?? '')
  const bullet = rows.length > 1 ? '• ' : ''
  const more = values.length - MOST_FACTS
  const facts = [
    ...stated('Amount', amount),
    ...stated('Items', items.join('\n')),
    ...stated('For', record.join(' · ')),
    ...stated(`${count(rows.length, 'row')} selected`, rows.map((cells) => `${bullet}${cells.join(' · ')}`).join('\n')),
    ...values.slice(0, MOST_FACTS),
    ...stated('And', more > 0 && `${count(more, 'more value')}, under Details`),
    ...stated('Next to', isBare && !question && namesIt && beside.join(' · ')),
    ...stated(
      'The page says',
      question ??
        (isBare &&
          items.length === 0 &&
          (risk === 'pay' || lines.length <= MOST_LINES) &&
          lines.filter((line) => line !== heading).join('\n')),
    ),
    ...stated(control ? 'Also labelled' : 'Control', otherLabels.join(', ')),
    ...stated('Page', heading),
  ]
  const unchanged = proposal.fields.filter((field) => !fields.includes(field)).map(factOf)
  const left = unsent.map((field) => factOf({ ...field, label: `${field.label}, not seen in this change` }))
  return { facts, others: [...values.slice(MOST_FACTS), ...unchanged, ...left] }
}

/** What a receipt says of the change on a card. */
export function changeOn({ risk, site, title, amount }: Card): Change {
  return { kind: risk === 'visit' || risk === 'requested' ? 'submit' : risk, site, summary: title, amount }
}

export function visitCard(url: string, reason: string): Card {
  const facts = [...stated('Address', url), ...stated('Why ask', reason)]
  return { kind: 'approval', title: `Open ${hostOf(url)}`, risk: 'visit', site: '', facts }
}
