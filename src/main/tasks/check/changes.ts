// Holds what an answer says was done against the task's receipts.
import { changesAskedIn, changesSaidIn, CLAIMED_KINDS } from '../../../shared/lang/answers.ts'
import type { ClaimedKind } from '../../../shared/lang/language.ts'
import { isQuestion } from '../../../shared/tasks/asked.ts'
import type { Receipt } from '../../../shared/tasks/receipt.ts'
import type { TaskResult, UnbackedChange } from '../../../shared/tasks/result.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { commitsAskedIn } from '../../safety/policy/commands.ts'
import type { Claims } from './claims.ts'

const CLAUSE_END = /(?<=[.!?])\s|[,;:]\s|[\n。！？，、；]|\s(?:but|although|because|so|that|which)\s/
const QUOTATION = /"[^"\n]*"|“[^”\n]*”/g
const QUESTION = /^\s*(?!(?:can|could|would|will) you\b).*[?？]\s*$/is

/** The gate calls a change a `submit` when it cannot tell more, so that may have sent or deleted. It never paid. */
function canBack(kind: ClaimedKind, receipt: Receipt): boolean {
  return (
    kind === 'submit' ||
    receipt.kind === kind ||
    (kind !== 'pay' && ['submit', 'upload', 'grant'].includes(receipt.kind))
  )
}

function kindsAskedIn(text: string): ClaimedKind[] {
  const commands = text.split(/(?<=[.!?])\s|\n/).filter((sentence) => !QUESTION.test(sentence))
  const clauses = commands.flatMap((sentence) => sentence.replace(QUOTATION, ' it ').split(/,\s|\s(?:and|then)\s/))
  const asked = clauses.flatMap((clause) => [...commitsAskedIn(clause), ...changesAskedIn(clause)])
  return CLAIMED_KINDS.filter((kind) => asked.includes(kind))
}

/** The changes that the running text claims. "It is paid" claims one only where the user asked for a payment. */
function saidIn({ text, tables }: Claims, asked: ClaimedKind[]): Map<ClaimedKind, string> {
  const running = tables.reduceRight((sum, { start, end }) => `${sum.slice(0, start)}\n${sum.slice(end)}`, text)
  const said = new Map<ClaimedKind, string>()
  for (const clause of running.replace(QUOTATION, '…').split(CLAUSE_END))
    for (const { kind, isOwn } of QUESTION.test(clause) ? [] : changesSaidIn(clause))
      if (!said.has(kind) && (isOwn || asked.includes(kind)))
        said.set(kind, clip(squash(clause).replace(/[.!]$/, ''), 80))
  return said
}

/** `declared` is what the worker says that it did. Words only catch what it left out. */
export function checkChanges(
  claims: Claims,
  task: Task,
  declared: ClaimedKind[],
): Pick<TaskResult, 'unbacked' | 'lacksChange'> {
  // A routine's answer is the page's own words.
  if (!task.keepsReceipts || task.routine) return {}
  const followUp = task.remarks.findLast(({ kind, follows }) => kind === 'typed' && follows?.status === 'done')
  const asked = kindsAskedIn(followUp?.text ?? task.text)
  // The first purchase is no receipt for a second one that a follow-up asks for.
  const receiptsFor = (kind: ClaimedKind): Receipt[] =>
    task.receipts.filter(
      (receipt) => canBack(kind, receipt) && !(followUp && asked.includes(kind) && receipt.at < followUp.at),
    )
  const isBacked = (kind: ClaimedKind): boolean =>
    receiptsFor(kind).some(({ state }) => state === 'confirmed') ||
    (kind === 'submit' && task.files.length > 0 && !declared.includes(kind))

  // An answer to a question may be a translation or a draft, whose "I" is not the agent.
  const said = isQuestion(task) && asked.length === 0 ? new Map<ClaimedKind, string>() : saidIn(claims, asked)
  const unbacked = CLAIMED_KINDS.filter((kind) => (declared.includes(kind) || said.has(kind)) && !isBacked(kind)).map(
    (kind): UnbackedChange => {
      const tried = receiptsFor(kind)
      const receipt = tried.findLast(({ state }) => state === 'unknown') ?? tried.at(-1)
      return { kind, words: said.get(kind), isDeclared: declared.includes(kind), state: receipt?.state }
    },
  )
  return { unbacked: unbacked.length > 0 ? unbacked : undefined, lacksChange: !asked.every(isBacked) || undefined }
}
