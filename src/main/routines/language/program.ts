import { unescape } from 'node:querystring'
import { isLoginHandle } from '../../../shared/browser/login.ts'
import type { ElementQuery } from '../../../shared/page/element-query.ts'
import type { LineProblem, Parameter, Review } from '../../../shared/routines/routine.ts'
import { holdsPassword, secretParametersIn } from '../../../shared/secrets/addresses.ts'
import { namesSecret } from '../../../shared/secrets/names.ts'
import { withSpansHidden } from '../../../shared/secrets/spans.ts'
import { withoutSecrets } from '../../../shared/secrets/stated.ts'
import { clip, count } from '../../../shared/text/strings.ts'
import { formatProblem } from '../../../shared/text/dates/formats.ts'
import { commandIn } from '../../page/locate/phrases/phrase.ts'
import { Wording } from '../../page/locate/phrases/quoting.ts'
import { BLOCK_WORDS } from './block-grammar.ts'
import { inBlocks, problemsOfBlocks, type ProgramLine, type WrittenLine } from './blocks.ts'
import { parseInstruction } from './grammar.ts'
import { addressOf, fieldsOf, type Instruction } from './instruction.ts'
import {
  isDay,
  loopValueOf,
  ownValue,
  placeholdersIn,
  placeholdersOf,
  withoutPlaceholders,
  type Values,
} from './placeholders.ts'
import { printInstruction } from './print.ts'

export { placeholdersOf, type ProgramLine }

/** The parsed steps of a routine. */
export interface Program {
  /** The text that was parsed. */
  steps: string
  lines: ProgramLine[]
  parameters: Parameter[]
  secretNames: Set<string>
  problems: LineProblem[]
}

const MOST_STEPS = 500
const MOST_NAMED_PROBLEMS = 5
const LIST_MARK = /^(?:(?:step\s+)?\d{1,3}[.):]|[-*•–])\s+/i
const PROSE_START =
  /^(find|tell|list|show|give|get|summari[sz]e|compare|look|buy|order|book|report|explain|translate|let|help|answer|send|reply|do|don['’]?t|never|only|pause|stop|ask(?! me ")|i|my|wh(at|ich|o|en|ere|y)|how|is|are|can|use|make|add(?! up)|open the|go to the)\b/i
const PROSE_WORDS =
  /\b(and|whether|if|which|what|that|me|my|all|every|each|any|most|best|cheapest|latest|newest|is|are)\b/i
const MOST_BARE_WORDS = 5

function writtenLines(text: string): WrittenLine[] {
  return text
    .split(/\r\n?|\n/)
    .map((line, index) => ({
      number: index + 1,
      text: line.trim().replace(LIST_MARK, ''),
      indent: line.replaceAll('\t', '    ').search(/\S/),
    }))
    .filter((line) => line.text && !line.text.startsWith('#'))
}

export function isSecretField({ name = '', intent }: ElementQuery): boolean {
  return intent === 'fill_password' || namesSecret(name)
}

/** The fields into which a step types a secret that is written out in it. */
function spelledSecrets(instruction: Instruction): { value?: string }[] {
  return fieldsOf(instruction).filter(
    ({ target, value }) =>
      isSecretField(target) && value && placeholdersIn(value).length === 0 && !isLoginHandle(value),
  )
}

/** The names, of parameters and of answers to `Ask me` steps, whose values must not be kept. */
function secretNamesIn(lines: ProgramLine[]): Set<string> {
  const names = lines.flatMap(({ instruction }) => {
    const typed = fieldsOf(instruction).filter(({ target }) => isSecretField(target))
    const named = placeholdersOf(instruction).filter(({ name }) => namesSecret(name))
    const isAsked = instruction.kind === 'ask' && namesSecret(`${instruction.question} ${instruction.keepAs}`)
    const placeholders = [...named, ...typed.flatMap(({ value = '' }) => placeholdersIn(value))]
    return [...placeholders.map(({ name }) => name), ...(isAsked ? [instruction.keepAs] : [])]
  })
  return new Set(names)
}

function parametersOf(lines: ProgramLine[], secretNames: Set<string>): Parameter[] {
  const parameters = new Map<string, Parameter>()
  const kept = new Set<string>()
  for (const { instruction, within } of lines) {
    for (const { name, format } of placeholdersOf(instruction)) {
      if (isDay(name) || kept.has(name) || (loopValueOf(name) && within.length > 0)) continue
      const isDate = Boolean(parameters.get(name)?.isDate) || format !== undefined
      parameters.set(name, { name, isSecret: secretNames.has(name), isDate })
    }
    if ('keepAs' in instruction && instruction.keepAs) kept.add(instruction.keepAs)
  }
  return [...parameters.values()]
}

function needsNoPage(instruction: Instruction): boolean {
  return (
    instruction.kind === 'ask' ||
    (instruction.kind === 'if' && instruction.checks.every(({ kind }) => kind === 'value'))
  )
}

/** `hasPage` says that the steps start in a tab that is already open. */
export function readProgram(text: string, hasPage = false): Program {
  const written = writtenLines(text)
  const parsed: (WrittenLine & { instruction: Instruction })[] = []
  const problems: LineProblem[] = []
  const complain = (line: number, message: string | undefined): unknown => message && problems.push({ line, message })
  for (const line of written.slice(0, MOST_STEPS)) {
    const { number } = line
    const instruction = parseInstruction(line.text)
    if ('problem' in instruction) complain(number, instruction.problem)
    else {
      parsed.push({ ...line, instruction })
      for (const { format } of placeholdersOf(instruction)) complain(number, format && formatProblem(format))
    }
  }
  const lines = inBlocks(parsed)
  // A line that was not understood may be the very one that a block lacks.
  if (problems.length === 0) problems.push(...problemsOfBlocks(lines))
  const first = lines.find(({ instruction }) => !needsNoPage(instruction))
  if (written.length === 0) complain(1, 'There are no steps yet. Start with one such as Open https://example.com.')
  if (written.length > MOST_STEPS) complain(written[MOST_STEPS]!.number, `A routine has at most ${MOST_STEPS} steps.`)
  if (problems.length === 0 && first && !hasPage && !addressOf(first.instruction))
    complain(first.number, 'No page is open yet. Put a step such as Open https://example.com before this one.')
  const secretNames = secretNamesIn(lines)
  return { steps: text, lines, parameters: parametersOf(lines, secretNames), secretNames, problems }
}

/** Checks steps that are to be stored, which must not spell out a secret. */
export function reviewSteps(text: string): Review {
  const { lines, parameters, problems } = readProgram(text)
  const message =
    'A routine never keeps a password. Write {password} in its place: a saved login is used, or you are asked.'
  const spelled = lines.filter(({ instruction }) => {
    const address = withoutPlaceholders(addressOf(instruction) ?? '')
    return spelledSecrets(instruction).length > 0 || holdsPassword(address)
  })
  const all = [...problems, ...spelled.map(({ number }) => ({ line: number, message }))]
  return { steps: lines.length, parameters, problems: all.toSorted((a, b) => a.line - b.line) }
}

/** Throws an error that names the lines. It does not repeat them whole, since one may hold a secret. */
export function refuseProblems(problems: LineProblem[], steps: string): void {
  if (problems.length === 0) return
  const written = withoutSecrets(steps).split(/\r\n?|\n/)
  const named = problems.slice(0, MOST_NAMED_PROBLEMS).map(({ line, message }) => {
    const text = written[line - 1]?.trim() ?? ''
    return `Line ${line}${text && !namesSecret(text) ? ` (${clip(text, 80)})` : ''}: ${message}`
  })
  const more = problems.length - named.length
  throw new Error([...named, ...(more > 0 ? [`And ${count(more, 'more line')}.`] : [])].join('\n'))
}

/** Moves the passwords that typed steps spell out into parameters, so that the steps can be logged and kept. */
export function withSecretsApart(text: string): { steps: string; secrets: Record<string, string> } {
  const written = text.split(/\r\n?|\n/)
  const secrets: Record<string, string> = {}
  for (const { number, instruction } of readProgram(text, true).lines) {
    for (const field of spelledSecrets(instruction)) {
      const total = Object.keys(secrets).length
      const name = total === 0 ? 'password' : `password ${total + 1}`
      secrets[name] = field.value!
      field.value = `{${name}}`
      written[number - 1] = /^\s*/.exec(written[number - 1]!)![0] + printInstruction(instruction)
    }
    if (!addressOf(instruction)) continue
    const keys = secretParametersIn(written[number - 1]!).filter(({ value }) => !/[{}]/.test(value))
    const placeholders = keys.map(({ start, end, value }) => {
      const name = `secret ${Object.keys(secrets).length + 1}`
      secrets[name] = unescape(value)
      return { start, end, shown: `{${name}}` }
    })
    written[number - 1] = withSpansHidden(written[number - 1]!, placeholders)
  }
  return { steps: written.join('\n'), secrets }
}

/** `changes` has new words for whole steps, by their old ones. List marks and notes stay. */
export function reworded(steps: string, changes: Values): string {
  const written = steps.split('\n')
  for (const { number, text } of writtenLines(steps))
    written[number - 1] = written[number - 1]!.replace(text, () => ownValue(changes, text) ?? text)
  return written.join('\n')
}

function kindOfLine(text: string): 'step' | 'prose' | 'unknown' {
  const instruction = parseInstruction(text)
  const unquoted = commandIn(text).text.replace(/["“][^"”]*["”]|\{[^{}]*\}/g, '"')
  if ('problem' in instruction) {
    if (unquoted.endsWith(':') && unquoted.includes('"') && (BLOCK_WORDS.test(unquoted) || /^if\b/i.test(unquoted)))
      return 'unknown'
    const isSentence = unquoted.endsWith('?') || unquoted.split(/\s+/).length > MOST_BARE_WORDS * 2
    const isLoose = /^(open|go|visit|read|download|save|export|count|wait)\s[^"]*\s/i.test(unquoted)
    return PROSE_START.test(unquoted) || isSentence || isLoose || PROSE_WORDS.test(unquoted) ? 'prose' : 'unknown'
  }
  if (instruction.kind !== 'element' || instruction.step.verb === 'form') return 'step'
  // "Check whether the shop is open" has the form of a step, and needs judgement.
  const { name = '', quoted, row = '', under = '' } = instruction.step.target
  const bare = [quoted ? '' : name, ...[row, under].filter((words) => unquoted.includes(words))]
  const isLoose = bare.some((words) => PROSE_WORDS.test(words) || words.split(' ').length > MOST_BARE_WORDS)
  return isLoose ? 'prose' : 'step'
}

/** Whether a task is written as steps, perhaps with a slip in one. A single sentence of prose makes it the agent's. */
export function isWrittenAsSteps(text: string): boolean {
  const written = writtenLines(text)
    .slice(0, MOST_STEPS)
    .map((line) => line.text)
  const kinds = written.map(kindOfLine)
  const steps = written.filter((_, index) => kinds[index] === 'step')
  const isExact = (step: string): boolean =>
    Wording.of(step).holdsQuotation || addressOf(parseInstruction(step) as Instruction) !== undefined
  return !kinds.includes('prose') && steps.length * 2 >= written.length && steps.some(isExact)
}
