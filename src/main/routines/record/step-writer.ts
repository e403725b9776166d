import type { ActStep, ElementQuery, FormStep } from '../../../shared/page/element-query.ts'
import { tablesIn } from '../../../shared/results/content.ts'
import { controlsOf, wordsOf } from '../../../shared/results/lines.ts'
import { linesIn } from '../../../shared/results/result.ts'
import { holdsWords, writtenWords } from '../../../shared/text/words.ts'
import { LONGEST_WAIT_SECONDS } from '../language/grammar.ts'
import { isMove, isThere, type ActionStep, type Instruction } from '../language/instruction.ts'
import { literal } from '../language/placeholders.ts'
import { isSecretField } from '../language/program.ts'
import type { Copy } from './readings.ts'
import { elementOf, startsDownload, type NotRepeated, type SeenStep } from './seen-steps.ts'
import { conditionOf, signOfSuccess, standsForSecret } from './step-checks.ts'
import { COMPARES, LEADING, leftRowsOut, tableAt } from './table-readings.ts'
import type { Templater } from './templater.ts'

/** A line of the routine. An unfinished one is for the user to correct, and has a summary if it has no instruction. */
export type DraftLine =
  Instruction | { kind: 'unfinished'; instruction?: Instruction; summary: string } | { kind: 'took_over' } | NotRepeated

const LONGEST_LABEL_WORDS = 4

export function isInstruction(line: DraftLine): line is Instruction {
  return !['unfinished', 'took_over', 'not_repeated'].includes(line.kind)
}

export function opening(url: string): ActionStep {
  return { kind: 'action', action: 'navigate', args: { url } }
}

function secretPlaceholder({ name = '' }: ElementQuery): string {
  if (!/code|\bpin\b|otp|card|cv[cv]|token|key/i.test(name)) return '{password}'
  const words = name.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()
  return `{secret ${words.toLowerCase().slice(0, 40)}}`
}

/** Whether the step opens one record of a table or a numbered list that an earlier step showed. */
function opensRecord({ element, args }: SeenStep, name: string, earlier: SeenStep[]): boolean {
  const lines = earlier.flatMap((step) => linesIn(step.items))
  const records = lines.filter(({ kind, number }) => kind === 'row' || number)
  const controls = records.flatMap(controlsOf)
  if (element?.verb !== 'click') {
    const texts = [...records.map(wordsOf), ...controls.flatMap(({ href }) => href ?? [])]
    return String(args.url).includes('//') && texts.some((text) => text.includes(String(args.url)))
  }
  // So long a label is a record's title, wherever it was shown.
  if (writtenWords(name).length > LONGEST_LABEL_WORDS) return earlier.some(({ words }) => words.includes(name))
  return controls.some((control) => control.name === name)
}

/** Turns a task's steps into a routine's. */
export class StepWriter {
  constructor(
    private readonly steps: SeenStep[],
    private readonly templater: Templater,
    private readonly copies: Copy[],
  ) {}

  /** The step's instruction, and the check of its outcome. A reading that follows is check enough. */
  write(step: SeenStep, isRead: boolean): DraftLine[] {
    const element = step.element && this.elementStep(step.element, step)
    const instruction: Instruction | undefined = element ? { kind: 'element', step: element } : this.otherStep(step)
    if (!instruction || this.holdsOnlyToday(step)) return [{ kind: 'unfinished', instruction, summary: step.summary }]
    const condition = conditionOf(step, this.steps)
    if (condition)
      return [{ ...instruction, onlyIf: isThere(condition === 'own' ? elementOf({ element })! : condition) }]
    if (startsDownload(step) && !['extract', 'screenshot', 'wait'].includes(step.action))
      return [instruction, { kind: 'download' }]
    const words = isRead ? undefined : signOfSuccess(step, this.steps, this.templater.values)
    return words ? [instruction, { kind: 'action', action: 'wait', args: { text: literal(words) } }] : [instruction]
  }

  /** Whether the step, done again as it stands, would use a day, a value or a winner of the past. */
  private holdsOnlyToday(step: SeenStep): boolean {
    const { said } = this.templater
    const { name = '', row } = elementOf(step) ?? {}
    if (this.copies.some((copy) => copy.step === step.number && !copy.reading) || this.templater.isDayNumber(name))
      return true
    if (!COMPARES.test(said) && !LEADING.test(said)) return false
    if (row) return !holdsWords(said, row)
    return !holdsWords(said, name) && opensRecord(step, name, this.steps.slice(0, step.number - 1))
  }

  private elementStep(element: ActStep, step: SeenStep): ActStep {
    const filled = (target: ElementQuery, value: string): FormStep['fields'][number] => ({
      target: this.templated(target, step, true),
      value: this.valueFor(value, target, step),
    })
    if (element.verb === 'form')
      return { verb: 'form', fields: element.fields.map(({ target, value }) => filled(target, value)) }
    const { verb, target, value } = element
    return value === undefined ? { verb, target: this.templated(target, step) } : { verb, ...filled(target, value) }
  }

  private valueFor(value: string, target: ElementQuery, step: SeenStep): string {
    if (standsForSecret(value) || (value && isSecretField(target))) return secretPlaceholder(target)
    if (step.placeholder) return step.placeholder
    const copy = this.copies.find((each) => each.step === step.number)
    if (copy?.reading) return `{${copy.name}}`
    return this.templater.template(value, (known) => known.length > 2 || known === value)
  }

  /** A label is the page's own, unless it is a value, or came up after one was typed. */
  private templated(target: ElementQuery, step: SeenStep, isField = false): ElementQuery {
    const { name, row, under, literals: _, ...rest } = target
    const isResult = (value: string): boolean => {
      if (this.templater.isRecord(value)) return true
      const typing = this.steps.findIndex(({ args }) => String(args.text).toLowerCase() === value.toLowerCase())
      const shown = this.steps.findIndex(({ words }) => words.includes(name!))
      return value.toLowerCase() === name!.toLowerCase() || (typing >= 0 && typing < step.number - 1 && shown >= typing)
    }
    return {
      ...rest,
      name: name && (isField ? literal(name) : this.templater.template(name, isResult)),
      row: row && this.templater.template(row),
      under: under && this.templater.template(under, (value) => value.toLowerCase() === under.toLowerCase()),
    }
  }

  /** This gives nothing for a step that a routine has no words for, such as a click on coordinates. */
  private otherStep(step: SeenStep): Instruction | undefined {
    const { action } = step
    const { target: ref, to: _, ...args } = step.args
    const [target, to] = [step.target, step.to].map((each) => each && this.templated(each, step))
    const text = typeof args.text === 'string' ? (step.placeholder ?? this.templater.template(args.text)) : undefined
    const url = typeof args.url === 'string' && !isMove(args.url) ? args.url : undefined
    const repeated = (changes = {}): ActionStep => ({
      kind: 'action',
      action,
      args: { ...args, ...changes },
      target,
      to,
    })
    switch (action) {
      case 'navigate':
      case 'tabs':
        return repeated(url && { url: this.templater.templateOfAddress(url) })
      case 'click': {
        const manners = [args.double, args.hold, Number(args.count) > 1, args.button && args.button !== 'left']
        return target && !args.modifiers && manners.filter(Boolean).length === 1 ? repeated() : undefined
      }
      case 'press':
      case 'type':
        return step.isSecret || (ref && !target) ? undefined : repeated(text && { text })
      case 'scroll':
        return repeated(target ? {} : { direction: args.direction ?? 'down' })
      case 'drag':
        return target && to && !args.through ? repeated() : undefined
      case 'upload':
        return (
          target && repeated({ files: [args.files].flat().map((path) => step.placeholder ?? literal(String(path))) })
        )
      case 'dialog':
        return repeated({ text: step.isSecret ? '{secret}' : text })
      case 'screenshot':
        return repeated()
      case 'wait':
        if (args.download) return { kind: 'download' }
        // Words with a number in them will not come up again.
        return {
          kind: 'action',
          action,
          args: text && !/\d/.test(text) ? { text, gone: args.gone, seconds: LONGEST_WAIT_SECONDS } : {},
        }
      case 'extract': {
        const names = typeof args.columns === 'string' ? args.columns.split(',') : []
        const header = tablesIn(step.lines)[0]?.columns ?? []
        const columns = header.length === names.length ? header.map(literal) : []
        return {
          ...tableAt(target),
          does: 'save',
          ...(args.format === 'xlsx' && { format: 'xlsx' }),
          columns,
          everyPage: !leftRowsOut(step),
        }
      }
      default:
        return undefined
    }
  }
}
