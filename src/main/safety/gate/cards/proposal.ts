// Gathers what is known of a change from the page, from what the agent entered, and from the message.
import type { CardReading, ShownField } from '../../../../shared/page/card-reading.ts'
import { isSecretField } from '../../../../shared/secrets/names.ts'
import type { Risk } from '../../../../shared/tasks/pause.ts'
import { squash } from '../../../../shared/text/strings.ts'
import { plainWords } from '../../../../shared/text/words.ts'
import type { Target } from '../../../page/locate/target.ts'
import { amountIn } from '../../policy/amount.ts'
import type { Secrets } from '../../secrets/secrets.ts'
import type { Effect, Entry } from '../../policy/effect.ts'
import { leafOf } from '../../policy/messages/fields.ts'

/** An input of the agent's, and what the page showed around it. */
export interface Source {
  summary: string
  effect?: Effect
  target?: Target
  /** The summary already names all that it acts on, as that of a drag or an upload does. */
  saysItAll?: boolean
  reading?: CardReading
  /** Where it was read. */
  world?: Target['world']
  /** What was typed elsewhere on the page, and is still to be sent after this input's change. */
  unsentTexts?: string[]
  /** The input that raised the page's own question, when this one answers it. */
  behind?: Source
}

/** A change that is about to be made. */
export interface Proposal extends CardReading {
  risk: Risk
  /** What the control says, if it has words. */
  control?: string
  /** Its hidden names, which may say something else. */
  otherLabels: string[]
  /** What the page asks or warns of, in a dialog. */
  question?: string
  amount?: string
  /** The values of a held message that the page does not show. */
  sent: ShownField[]
  /** What the agent entered, and this change was not seen to carry. */
  unsent: ShownField[]
  /** The control that only set off the message of another. */
  sentAfter?: string
}

// A control with no words is labelled by its id or its icon's class.
const PROGRAMMERS_NAME = /^[a-z][\w-]*$/

// A field is known by its label or, in any language, by its name in the page's code.
const PARTS = {
  recipient: /^(to|(send|mail|pay) to|to (address|account|email)|recipients?|payee|beneficiary|channel)$/,
  copy: /^b?cc$/,
  subject: /^(subject|(post |issue |add )?title)$/,
  amount: /^(amount|total|sum)$/,
}

export function isPart(part: keyof typeof PARTS, { label, name = '' }: ShownField): boolean {
  return [label, leafOf(name)].some((each) => PARTS[part].test(plainWords(each)))
}

/** Whether a value says for whom, or how much, and so belongs on a card even if the agent did not enter it. */
export function isTelling(field: ShownField, risk: Risk): boolean {
  const isAmount = isPart('amount', field) && (risk === 'pay' || plainWords(field.label) === 'amount')
  return isAmount || isPart('recipient', field) || isPart('copy', field) || isPart('subject', field)
}

export const isChanged = ({ was }: ShownField): boolean => was !== undefined

/** What the control's own facts tell, for a page that could not be read. */
function readingOf(effect: Effect | undefined): CardReading {
  const { heading = '', context = '', labels = [], inRow, form } = effect ?? {}
  const around = squash(context.replace(labels[0] ?? '', ''))
  return {
    heading:
      heading
        .split(' ·')
        .findLast((part) => part.trim())
        ?.trim() ?? '',
    record: inRow && around ? [around] : [],
    rows: [],
    fields: (form?.values ?? []).map((field) => ({ kind: 'text', ...field })),
    lines: !inRow && around ? [around] : [],
    beside: [],
  }
}

/** Adds what the agent entered and the page no longer shows, as after a wizard's step or in a cleared composer. */
function withEntries({ fields, rows, record }: CardReading, entries: Entry[], isRead: boolean): ShownField[] {
  const latest = new Map(entries.map((entry, index) => [entry.label || index, entry]))
  const all = [...fields]
  for (const { kind, label, value } of latest.values()) {
    if (kind === 'search' || (kind === 'tick' && (rows.length > 0 || (isRead && !label)))) continue
    const isSame = (field: ShownField): boolean =>
      kind === 'secret' || kind === 'tick'
        ? plainWords(field.label) === plainWords(label) || [field.value, field.name].includes(label)
        : squash(field.value).includes(squash(value))
    const index = all.findIndex(isSame)
    // Without a reading, the form's values do not say which of them are new.
    if (index >= 0 && !isRead) all[index] = { ...all[index]!, was: '' }
    if (index >= 0 || !value) continue
    // The page may reformat what was typed, and then its version is the one that counts.
    const shown = all.findIndex((field) => label && plainWords(field.label) === plainWords(label))
    if (shown >= 0 && all[shown]!.value) continue
    // A record's own control does not send what was entered elsewhere.
    const isApart = isRead && record.length > 0 && (kind !== 'text' || entries.at(-1)!.value !== value)
    const entered = { kind, label: label || (kind === 'text' ? 'Text' : 'Choice'), was: '', isApart }
    all.splice(shown < 0 ? all.length : shown, 1, { ...entered, value: kind === 'secret' ? '' : value })
  }
  return all
}

/** The page as it will be once a choice or a tick that is asked about has been made. */
export function withOwnEntry(source: Source): Source {
  const { reading, effect } = source
  const entry = effect?.entry
  if (!reading || (entry?.kind !== 'choice' && entry?.kind !== 'tick')) return source
  const old = reading.fields.find(({ label }) => plainWords(label) === plainWords(entry.label))
  const own = {
    ...old,
    isApart: false,
    kind: entry.kind,
    label: old?.label ?? entry.label,
    value: entry.value,
    was: old?.value ?? '',
  }
  return { ...source, reading: { ...reading, fields: [...reading.fields.filter((field) => field !== old), own] } }
}

export function proposalOf(risk: Risk, source: Source | undefined, entries: Entry[]): Proposal {
  const { effect, reading: read } = source?.behind ?? source ?? {}
  const reading = read ?? readingOf(effect)
  const fields = withEntries(reading, entries, read !== undefined)
  const labels = effect?.entry || effect?.role === 'textbox' ? [] : (effect?.labels ?? [])
  const control = labels.find(
    (label) => /\p{L}/u.test(label) && (!PROGRAMMERS_NAME.test(label) || (reading.menu && !effect?.isNameless)),
  )
  const otherLabels = labels.filter((label) => /\p{L}/u.test(label) && !control?.includes(label))
  const question = source?.effect?.dialog ?? effect?.dialog
  const amount = risk === 'pay' ? amountOf(source?.effect, { ...reading, fields }) : undefined
  return { ...reading, risk, control, otherLabels, question, fields, sent: [], unsent: [], amount }
}

/** Adds the values of a message that the page does not show. */
export function withSent(proposal: Proposal, values: ShownField[]): Proposal {
  const shown = new Set(proposal.fields.map(({ value }) => squash(value).replace(/,$/, '')))
  const sent = values.filter((each) => isChanged(each) || !shown.has(squash(each.value).replace(/,$/, '')))
  return { ...proposal, sent }
}

/** With no message to go by, a form's or a record's control is taken to send only its own fields, and a deletion none. */
export function withOwnFields(proposal: Proposal, { form }: Effect): Proposal {
  const { risk, fields, record, rows } = proposal
  const hasOwn = form !== undefined || record.length > 0 || risk === 'delete'
  // A bulk action's list, and a code that a payment asks for, may stand outside the form.
  const isMeant = ({ kind, isApart, isInOpenMenu }: ShownField): boolean =>
    !hasOwn || !isApart || isInOpenMenu === true || risk === 'pay' || (kind === 'choice' && rows.length > 0)
  return { ...proposal, fields: fields.filter(isMeant), unsent: fields.filter((field) => !isMeant(field)) }
}

/** The total may stand well away from the button. */
function amountOf(effect: Effect | undefined, { lines, fields }: CardReading): string | undefined {
  const shown = effect && (amountIn(effect) ?? amountIn({ ...effect, dialog: lines.join('\n') }))
  return shown?.text ?? fields.find((field) => isPart('amount', field))?.value
}

/** It comes before any text is cut, since half of a secret could not be found again. */
export function withoutSecrets<Parts extends Proposal & { raw?: ShownField[] }>(
  parts: Parts,
  entries: Entry[],
  secrets: Secrets,
): Parts {
  const typed = entries.filter(({ kind }) => kind === 'secret').map(({ value }) => value)
  const safe = (field: ShownField): ShownField =>
    typed.includes(field.value) ||
    (field.kind === 'text' && [field.value, field.was ?? ''].some((value) => isSecretField(field.label, value)))
      ? { ...field, kind: 'secret', value: '', was: field.was && '' }
      : field
  return secrets.hide({
    ...parts,
    fields: parts.fields.map(safe),
    sent: parts.sent.map(safe),
    unsent: parts.unsent.map(safe),
    raw: parts.raw?.map(safe),
  })
}
