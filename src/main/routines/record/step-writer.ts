import { unescape } from 'node:querystring'
import type { ActStep, ElementQuery, Verb } from '../../../shared/page/element-query.ts'
import { HIDDEN } from '../../../shared/text/secrets.ts'
import type { Step, Task } from '../../../shared/tasks/task.ts'
import { holdsWords, writtenWords } from '../../../shared/text/words.ts'
import { formatStep, formatTarget, parseStep, quote } from '../../page/locate/phrases/phrase.ts'
import { leftRowsOut } from '../../../shared/tasks/step-output.ts'
import { UNFINISHED } from '../language/grammar.ts'
import { literal, withoutPlaceholders } from '../language/placeholders.ts'
import { isSecretField } from '../language/program.ts'
import type { Copy } from './record-readings.ts'
import { COMPARES, LEADING } from './record-tables.ts'
import { shownLines } from '../replay/shown.ts'
import { conditionOf, signOfSuccess, standsForSecret, targetOf } from './step-checks.ts'
import type { Templater } from './templater.ts'

const VERBS: Record<string, Verb> = { click: 'click', hover: 'hover', check: 'check', fill: 'type', select: 'choose' }
const LONGEST_LABEL_WORDS = 4

/** The step in the grammar of intents, if it has a form there. */
export function elementStepOf({ action, recorded }: Step): ActStep | undefined {
  const { intent, checked, double, button = 'left', modifiers } = recorded!.args
  const given = recorded!.isSecret ? HIDDEN : (recorded!.args.text as string | number | undefined)
  const text = given === undefined ? undefined : String(given)
  if (action === 'act') {
    const step = parseStep(String(intent), text)
    const parsed = 'problem' in step ? parseStep(String(intent)) : step
    return 'problem' in parsed || parsed.verb === 'read' ? undefined : parsed
  }
  const [verb, target] = [VERBS[action], targetOf(recorded!.target)]
  if (!verb || !target || double || modifiers || button !== 'left') return undefined
  return { verb: checked === false ? 'uncheck' : verb, target, value: text }
}

/** Puts a task's steps in words. */
export class StepWriter {
  constructor(
    private readonly task: Task,
    private readonly templater: Templater,
    private readonly copies: Copy[],
  ) {}

  opening(url: string, verb = 'Open'): string {
    const [, origin, rest = ''] = /^([a-z]+:\/\/[^/?#]*|[^/?#]*)(.*)$/is.exec(url)!
    const templated = rest.replace(/[^/?&#=]+(?![^/?&#]*=)/g, (part) => {
      const text = unescape(part.replaceAll('+', ' '))
      if (text.includes(HIDDEN)) return '{secret}'
      const withValues = this.templater.template(
        text,
        (value) => value.toLowerCase() === text.toLowerCase(),
        (plain) => encodeURIComponent(plain.toWellFormed()),
      )
      return withValues.includes('{') ? withValues : literal(part)
    })
    const address = origin!.replace(HIDDEN, '{password}') + (this.task.text.includes(url) ? literal(rest) : templated)
    return `${verb} ${/\s|[.]$/.test(withoutPlaceholders(address, 'x')) ? quote(address) : address}`
  }

  /** The step's line, and the checks of its outcome. A reading that follows is check enough. */
  write(step: Step, isRead: boolean): string[] {
    const element = elementStepOf(step)
    const line = element ? this.elementLine(element, step) : this.otherLine(step)
    if (!line || this.holdsOnlyToday(step, element)) return [`${UNFINISHED} ${line ?? step.summary}`]
    const condition = conditionOf(this.task, step, element)
    if (condition) return [`If ${condition} is there, ${line.replace(/^./, (first) => first.toLowerCase())}`]
    const downloads = /^download: s/m.test(step.output) && !['extract', 'screenshot', 'wait'].includes(step.action)
    const words = isRead ? undefined : signOfSuccess(this.task, step, this.templater.values)
    return [line, ...(downloads ? ['Expect a download'] : words ? [`Expect ${quote(literal(words))}`] : [])]
  }

  /** Whether the step, done again as it stands, would use a day, a value or a winner of the past. */
  private holdsOnlyToday(step: Step, element: ActStep | undefined): boolean {
    const { said } = this.templater
    const { name = '', row } = element && element.verb !== 'form' ? element.target : ({} as ElementQuery)
    if (this.copies.some((copy) => copy.step === step.number && !copy.reading) || this.templater.isDayNumber(name))
      return true
    if (!COMPARES.test(said) && !LEADING.test(said)) return false
    if (row) return !holdsWords(said, row)
    const earlier = this.task.steps.slice(0, step.number - 1).flatMap(({ output }) => output.split('\n'))
    const { url } = step.recorded!.args
    const sought =
      element?.verb === 'click' ? `"${name}"` : typeof url === 'string' && url.includes('//') ? url : undefined
    const isRecord = (line: string): boolean =>
      /^(\||\d+\. )/.test(line) || writtenWords(name).length > LONGEST_LABEL_WORDS
    return (
      sought !== undefined && !holdsWords(said, name) && earlier.some((line) => line.includes(sought) && isRecord(line))
    )
  }

  private elementLine(element: ActStep, step: Step): string {
    const fields = (element.verb === 'form' ? element.fields : [element]).map(({ target, value }) => ({
      target: this.templated(target, step, value !== undefined),
      value: value === undefined ? undefined : this.valueFor(value, target, step),
    }))
    if (element.verb !== 'form') return formatStep({ verb: element.verb, ...fields[0]! })
    return formatStep({ verb: 'form', fields: fields.map(({ target, value }) => ({ target, value: value! })) })
  }

  private valueFor(value: string, target: ElementQuery, step: Step): string {
    if (standsForSecret(value) || (value && isSecretField(target))) {
      const isCode = /code|\bpin\b|otp|card|cv[cv]|token|key/i.test(target.name ?? '')
      return isCode
        ? `{secret ${(target.name ?? '')
            .replace(/[^\p{L}\p{N}]+/gu, ' ')
            .trim()
            .toLowerCase()
            .slice(0, 40)}}`
        : '{password}'
    }
    const copy = this.copies.find((each) => each.step === step.number)
    return copy?.reading
      ? `{${copy.name}}`
      : this.templater.template(value, (known) => known.length > 2 || known === value)
  }

  /** A label is the page's own, unless it is a value, or came up after one was typed. */
  private templated(target: ElementQuery, step: Step, isField = false): ElementQuery {
    const { name, row, under, literals: _, ...rest } = target
    const isResult = (value: string): boolean => {
      const typing = this.task.steps.findIndex(
        ({ recorded }) => String(recorded?.args.text).toLowerCase() === value.toLowerCase(),
      )
      const shown = this.task.steps.findIndex(({ output }) => output.includes(name!))
      return value.toLowerCase() === name!.toLowerCase() || (typing >= 0 && typing < step.number - 1 && shown >= typing)
    }
    return {
      ...rest,
      name: name && (isField ? literal(name) : this.templater.template(name, isResult)),
      row: row && this.templater.template(row),
      under: under && this.templater.template(under, (value) => value.toLowerCase() === under.toLowerCase()),
    }
  }

  private otherLine(step: Step): string | undefined {
    const { action, recorded } = step
    const { args } = recorded!
    const [target, to] = [recorded!.target, recorded!.to]
      .map(targetOf)
      .map((each) => each && formatTarget(this.templated(each, step)))
    const text = typeof args.text === 'string' ? quote(this.templater.template(args.text)) : undefined
    const url = typeof args.url === 'string' ? args.url : ''
    const at = (word: string): string => (target ? ` ${word} ${target}` : '')
    switch (action) {
      case 'navigate':
        if (url === 'reload') return 'Reload the page'
        return url === 'back' || url === 'forward'
          ? `Go ${url}`
          : this.opening(url, args.download ? 'Download' : 'Open')
      case 'click':
        return target && !args.modifiers
          ? `${args.double ? 'Double' : args.button === 'right' ? 'Right' : 'Middle'}-click ${target}`
          : undefined
      case 'press':
        if (recorded!.isSecret || (args.target && !target)) return undefined
        return `Press ${/^(Enter|Tab|Escape|Arrow\w+|(Control|Meta|Alt|Shift)\+\w+)$/.test(String(args.key)) ? String(args.key) : `the key ${quote(String(args.key))}`}${at('in')}`
      case 'scroll': {
        const direction = typeof args.direction === 'string' ? args.direction : 'down'
        if (target && !args.direction) return `Scroll to ${target}`
        return `Scroll${target ? ` ${target}` : ''} ${direction === 'top' || direction === 'bottom' ? `to the ${direction}` : direction}`
      }
      case 'drag':
        return target && to && `Drag ${target} onto ${to}`
      case 'upload':
        return (
          target &&
          `Upload ${[args.files]
            .flat()
            .map((path) => quote(literal(String(path))))
            .join(', ')} to ${target}`
        )
      case 'dialog':
        if (args.answer === 'dismiss') return 'Cancel the dialog'
        return text ? `Answer the dialog with ${text}` : 'Accept the dialog'
      case 'wait':
        if (args.download) return 'Expect a download'
        return text && !/\d/.test(text) ? `Wait for ${text}${args.gone ? ' to go' : ''}` : 'Wait for the page to change'
      case 'tabs':
        if (url) return `${this.opening(url)} in a new tab`
        return args.close
          ? `Close ${args.index ? `tab ${Number(args.index)}` : 'the tab'}`
          : `Switch to tab ${Number(args.index)}`
      case 'screenshot':
        return `Take a screenshot${args.full ? ' of the whole page' : at('of')}`
      case 'extract': {
        const names = typeof args.columns === 'string' ? args.columns.split(',') : []
        const header = shownLines(step.output).find(({ cells }) => cells)?.cells ?? []
        const columns =
          header.length === names.length
            ? ` with the columns ${header.map((name) => quote(literal(name))).join(', ')}`
            : ''
        return `Save ${target && /\b(table|list)\b/.test(target) ? target : 'the table'} as CSV${columns}${leftRowsOut(step.output) ? ' on this page' : ''}`
      }
      default:
        return undefined
    }
  }
}
