// Writes an instruction as a line of a routine, which `parseInstruction` reads back.
import { isDeepStrictEqual } from 'node:util'
import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { clausesOf } from '../../../shared/tables/query.ts'
import { count } from '../../../shared/text/strings.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import { formatTarget } from '../../page/locate/phrases/target-phrase.ts'
import { formatStep } from '../../page/locate/phrases/phrase.ts'
import {
  impliesEveryPage,
  isMove,
  ownTarget,
  type ActionStep,
  type Check,
  type Instruction,
  type LineReading,
  type TableReading,
} from './instruction.ts'
import { describePattern } from './line-patterns.ts'
import { withoutPlaceholders } from './placeholders.ts'

const PLAIN_KEY = /^(Enter|Tab|Escape|Arrow\w+|(Control|Meta|Alt|Shift)\+\w+)$/

function phrase(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ')
}

function printAction({ action, args, target, to }: ActionStep): string {
  const element = target && formatTarget(target)
  const [url, key, direction] = [String(args.url), String(args.key), String(args.direction)]
  const text = typeof args.text === 'string' && quote(args.text)
  // A bare address ends at a space, and a closing full stop would be taken for the sentence's.
  const address = /\s|\.$/.test(withoutPlaceholders(url, 'x')) ? quote(url) : url
  switch (action) {
    case 'navigate':
      if (isMove(url)) return url === 'reload' ? 'Reload the page' : `Go ${url}`
      return `${args.download ? 'Download' : 'Open'} ${address}`
    case 'tabs':
      if (args.url) return `Open ${address} in a new tab`
      return phrase(args.close ? 'Close' : 'Switch to', args.index ? `tab ${Number(args.index)}` : 'the tab')
    case 'click':
      if (args.hold) return `Hold ${element} for ${count(Number(args.hold) / 1000, 'second')}`
      if (Number(args.count) > 1) return `Click ${Number(args.count)} times on ${element}`
      return `${args.double ? 'Double' : args.button === 'right' ? 'Right' : 'Middle'}-click ${element}`
    case 'press':
      return phrase('Press', PLAIN_KEY.test(key) ? key : `the key ${quote(key)}`, element && `in ${element}`)
    case 'type':
      return phrase('Type the keys', text, element && `in ${element}`)
    case 'scroll':
      if (!args.direction) return `Scroll to ${element}`
      return phrase('Scroll', element, ['top', 'bottom'].includes(direction) && 'to the', direction)
    case 'drag':
      return `Drag ${element} onto ${formatTarget(to!)}`
    case 'upload':
      return `Upload ${(args.files as string[]).map(quote).join(', ')} to ${element}`
    case 'dialog':
      if (args.answer === 'dismiss') return 'Cancel the dialog'
      return text ? `Answer the dialog with ${text}` : 'Accept the dialog'
    case 'wait':
      if (!text) return args.url ? `Expect the address to contain ${quote(url)}` : 'Wait for the page to change'
      return args.seconds ? `Wait for ${text}${args.gone ? ' to go' : ''}` : `Expect ${args.gone ? 'no ' : ''}${text}`
    case 'screenshot':
      return phrase('Take a screenshot', args.full ? 'of the whole page' : element && `of ${element}`)
    default:
      throw new Error(`A routine has no step for the action "${action}".`)
  }
}

function printLineReading({ pattern, anchor, side, keepAs }: LineReading): string {
  const words = pattern ? quote(describePattern(pattern)) : 'the line'
  const sought = phrase(words, anchor && `${side} ${quote(describePattern(anchor))}`)
  return keepAs ? `Remember ${sought} as {${keepAs}}` : `Read ${sought}`
}

function printSource({ target, isList }: TableReading): string {
  const { name, kind = isList ? 'list' : 'table', ...place } = target ?? {}
  const isPlaced = Boolean(place.ordinal ?? place.row ?? place.under ?? place.inDialog)
  return isPlaced ? formatTarget(target!) : phrase('the', kind, name && quote(name))
}

function printTableReading(reading: TableReading): string {
  const { does, columns, first, everyPage, keepAs } = reading
  const isRead = does === 'read' || does === 'save'
  const openings = {
    read: 'Read',
    save: 'Save',
    count: 'Count the rows of',
    sum: `Add up ${quote(columns[0] ?? '')} in`,
    average: `Average ${quote(columns[0] ?? '')} in`,
  }
  return phrase(
    first && isRead ? `Read the first ${first === 1 ? 'row' : `${first} rows`} of` : openings[does],
    printSource(reading),
    keepAs && `as {${keepAs}}`,
    does === 'save' && (reading.format ? 'as Excel' : 'as CSV'),
    ...clausesOf(reading, quote),
    first !== undefined && !isRead && `limited to ${count(first, 'row')}`,
    columns.length > (does === 'sum' || does === 'average' ? 1 : 0) &&
      `with the columns ${columns.map(quote).join(', ')}`,
    everyPage !== impliesEveryPage(reading) && (everyPage ? 'on every page' : 'on this page'),
  )
}

function printCheck(check: Check, own: ElementQuery | undefined): string {
  if (check.kind === 'text') return `the page ${check.isThere ? 'says' : 'does not say'} ${quote(check.text)}`
  if (check.kind === 'value') return `${quote(check.value)} ${check.test} ${check.values.map(quote).join(' or ')}`
  const subject = isDeepStrictEqual(check.target, own) ? 'it' : formatTarget(check.target)
  return `${subject} is ${check.isThere ? '' : 'not '}there`
}

function printChecks(checks: Check[], own?: ElementQuery): string {
  return checks.map((check) => printCheck(check, own)).join(' and ')
}

function printStep(instruction: Instruction): string {
  switch (instruction.kind) {
    case 'element':
      return formatStep(instruction.step)
    case 'action':
      return printAction(instruction)
    case 'line':
      return printLineReading(instruction)
    case 'table':
      return printTableReading(instruction)
    case 'page':
      return `Read ${instruction.target ? formatTarget(instruction.target) : 'the page'}`
    case 'rows': {
      const { rows } = instruction
      const limit = rows.first !== undefined && `limited to ${count(rows.first, 'row')}`
      return `${phrase('For each row of', printSource(rows), ...clausesOf(rows, quote), limit, !rows.everyPage && 'on this page')}:`
    }
    case 'links': {
      const words = formatTarget({ ...instruction.target, kind: undefined })
      return `${phrase('For each link', words, instruction.everyPage && 'on every page')}:`
    }
    case 'repeat': {
      const { goesOn, checks, mostTimes } = instruction
      return `Repeat ${goesOn} ${printChecks(checks)}${mostTimes ? `, at most ${mostTimes} times` : ''}:`
    }
    case 'if':
      return `If ${printChecks(instruction.checks)}:`
    case 'otherwise':
      return 'Otherwise:'
    case 'download':
      return 'Expect a download'
    case 'pause':
      return `Wait ${count(instruction.seconds, 'second')}`
    case 'ask':
      return `Ask me ${quote(instruction.question)} as {${instruction.keepAs}}`
  }
}

/** Every name is written in quotes, so one that was given without them becomes a whole label. */
export function printInstruction(instruction: Instruction): string {
  const { onlyIf } = instruction
  const step = printStep(instruction)
  if (!onlyIf) return step
  const own = instruction.kind === 'element' ? ownTarget(instruction) : undefined
  return `If ${printChecks(onlyIf, own)}, ${step[0]!.toLowerCase()}${step.slice(1)}`
}
