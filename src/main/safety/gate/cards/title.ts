import type { ShownField } from '../../../../shared/page/card-reading.ts'
import type { Risk } from '../../../../shared/tasks/pause.ts'
import { clip, count, squash } from '../../../../shared/text/strings.ts'
import { agrees, commitOfLabel } from '../../policy/commands.ts'
import { isChanged, isPart, type Proposal } from './proposal.ts'

const VERBS: Partial<Record<Risk, string>> = { pay: 'Pay', send: 'Send', delete: 'Delete', run: 'Run' }
const MOST_NAMED = 2
const LONGEST_QUESTION = 120

const short = (text: string, length = 60): string => clip(squash(text), length)
const quote = (text: string): string => `"${short(text)}"`
const sentence = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ')
const capitalised = (text: string): string => text[0]!.toUpperCase() + text.slice(1)

function listed(names: string[], noun: string): string {
  if (names.length <= MOST_NAMED) return names.join(' and ')
  return `${names.slice(0, MOST_NAMED).join(', ')} and ${count(names.length - MOST_NAMED, `more ${noun}`)}`
}

/** A record goes by its first cell, and by the next one too if that is only a number or a letter. */
export function nameOf([first = '', second = '']: string[]): string {
  return /\p{L}{2}/u.test(first) ? first : `${first} ${second}`
}

const ownerOf = ({ record }: ShownField): string | undefined => (record?.length ? quote(nameOf(record)) : undefined)

function edit({ kind, label, value, was }: ShownField): string {
  const name = short(label, 40) || 'a field'
  if (kind === 'secret') return `set ${name}`
  if (kind === 'tick') return `${value === 'yes' ? 'tick' : 'untick'} ${label ? quote(label) : 'a box'}`
  if (!value) return `clear ${name}`
  if (!was) return `set ${name} to ${quote(value)}`
  return short(was) === short(value) ? `edit ${name}` : `change ${name} from ${quote(was)} to ${quote(value)}`
}

/** "Send "Re: Invoice" to kari@example.test" */
function sending({ fields, sent }: Proposal, verb: string, place: string | undefined): string | undefined {
  const texts = [...fields, ...sent].filter(({ kind, value }) => kind !== 'secret' && kind !== 'tick' && value)
  const recipient = texts.find((field) => isPart('recipient', field))
  const others = texts.filter((field) => field.kind !== 'choice' && field !== recipient)
  const typed = others.some(isChanged) ? others.filter(isChanged) : others.filter((field) => fields.includes(field))
  const what =
    texts.find((field) => isPart('subject', field)) ?? typed.toSorted((a, b) => b.value.length - a.value.length)[0]
  if (!what && !recipient) return undefined
  return sentence(verb, what && quote(what.value), recipient ? `to ${short(recipient.value).replace(/,$/, '')}` : place)
}

function paying({ fields, sent, amount, control }: Proposal, place: string | undefined): string {
  const payee = [...fields, ...sent].find((field) => isPart('recipient', field))?.value
  const isSaid = control !== undefined && (!amount || control.includes(amount))
  const act = isSaid
    ? short(control)
    : sentence(control && !/^pay$/i.test(control) ? `${short(control)}: pay` : 'Pay', amount)
  return sentence(act, payee ? `to ${short(payee)}` : place)
}

const choiceIn = (fields: ShownField[]): ShownField | undefined =>
  fields.findLast((field) => field.kind === 'choice' && isChanged(field))

/** One or two edits are spelled out, each with the row that it is in. */
function edited(edits: ShownField[]): string {
  const withOwner = (text: string, field: ShownField): string =>
    sentence(text, ownerOf(field) && `for ${ownerOf(field)}`)
  const isShort = edits.length <= MOST_NAMED && edits.every(({ kind }) => kind !== 'secret')
  if (edits.length === 1 || isShort) return edits.map((field) => withOwner(edit(field), field)).join(', and ')
  return `set ${listed(
    edits.map((field) => withOwner(short(field.label, 40), field)),
    'field',
  )}`
}

/** "Yes" means only what it answers: the heading of its dialog, or the page's question. */
function answering({ control, question, lines }: Proposal): string | undefined {
  if (!control || !agrees(control) || (commitOfLabel(control) ?? 'submit') !== 'submit') return undefined
  const asked = question?.split('\n', 1)[0] ?? lines.map((line) => /^.+?[?？]/.exec(line)?.[0]).find(Boolean)
  return asked && `Answer ${quote(control)} to "${short(asked, LONGEST_QUESTION)}"`
}

/** A bulk action is named by what was chosen for the rows, since its button says only "Apply" or "Go". */
function onRows({ fields, rows, menu }: Proposal, verb: string | undefined): string {
  const names = listed(
    rows.map((cells) => quote(nameOf(cells))),
    'row',
  )
  const choice = choiceIn(fields)
  if (!choice) return `${verb ?? 'Change'}${menu ? ' for' : ''} ${names}`
  const lead = /^(.+ to)\W*$/.exec(choice.label)?.[1]
  return lead ? `${lead} ${quote(choice.value)} for ${names}` : `Apply ${quote(choice.value)} to ${names}`
}

/** One plain line that says what will change, and for whom. It is also the receipt's summary. */
export function titleOf(proposal: Proposal): string {
  const { risk, control, menu, heading, record, rows, fields, sent } = proposal
  const verb = control ? capitalised(short(menu ? `${menu} › ${control}` : control)) : VERBS[risk]
  const owner = record.length > 0 ? quote(nameOf(record)) : undefined
  const onPage = heading ? `on ${quote(heading)}` : undefined
  const place = owner ? `for ${owner}` : onPage
  const code = risk === 'run' && [...sent, ...fields].find(({ kind }) => kind === 'code')
  if (code) return sentence('Run', quote(code.value), place)
  if (risk === 'pay') return paying(proposal, place)
  const message = (risk === 'send' || risk === 'run') && rows.length === 0 && sending(proposal, verb!, place)
  if (message) return message
  if (rows.length > 0 && !fields.some((field) => (field.kind === 'text' || field.record) && isChanged(field)))
    return onRows(proposal, verb)

  const edits =
    risk === 'delete' ? [] : [fields, sent].map((each) => each.filter(isChanged)).find(({ length }) => length)
  if (edits?.length) {
    const named = edited(edits)
    const isOwnName = edits.length === 1 && edits[0]!.label === record[0]
    return sentence(verb ? `${verb}: ${named}` : capitalised(named), isOwnName ? onPage : place)
  }
  const answer = answering(proposal)
  if (answer) return sentence(answer, owner && place)
  const choice = risk === 'delete' && !owner && choiceIn(fields)
  if (choice) return sentence(`Apply ${quote(choice.value)}`, place)
  if (owner)
    return verb?.includes(record[0]!)
      ? verb
      : `${verb ?? 'Change'}${(verb?.split(' ').length ?? 0) > 2 ? ':' : ''} ${owner}`
  if (control) return sentence(verb, place)
  return sentence(verb ? `${verb} something` : risk === 'grant' ? 'Change access' : 'Make a change', place)
}
