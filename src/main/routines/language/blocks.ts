// Indentation says which steps a loop or a condition governs. Anywhere else it means nothing.
import type { LineProblem } from '../../../shared/routines/routine.ts'
import { isLoop, startsBlock, withQueries, type Instruction } from './instruction.ts'
import { loopValueOf, placeholdersOf } from './placeholders.ts'

export interface WrittenLine {
  /** Lines are numbered from 1, notes and empty lines included. */
  number: number
  text: string
  indent: number
}

export interface ProgramLine extends WrittenLine {
  instruction: Instruction
  /** The indexes of the lines that govern it, outermost first. */
  within: number[]
  /** The index of the first later line that it does not govern. */
  end: number
}

const DEEPEST_LOOP = 3

export function inBlocks(parsed: (WrittenLine & { instruction: Instruction })[]): ProgramLine[] {
  const lines: ProgramLine[] = []
  let open: number[] = []
  for (const [index, line] of parsed.entries()) {
    open = open.filter((at) => lines[at]!.indent < line.indent)
    for (const at of open) lines[at]!.end = index + 1
    lines.push({ ...line, within: open, end: index + 1 })
    if (startsBlock(line.instruction)) open = [...open, index]
  }
  return lines
}

/** The index of the `Otherwise` that belongs to the `If` at `index`. */
export function otherwiseOf(lines: ProgramLine[], index: number): number | undefined {
  const { instruction, end, within } = lines[index]!
  const after = lines[end]
  const isPair = instruction.kind === 'if' && after?.instruction.kind === 'otherwise'
  return isPair && after.within.length === within.length ? end : undefined
}

/** The index of the nearest loop of that kind around a line. */
export function loopAround(lines: ProgramLine[], { within }: ProgramLine, kind: 'rows' | 'links'): number | undefined {
  return within.findLast((at) => lines[at]!.instruction.kind === kind)
}

function speaksOfThatRow(instruction: Instruction): boolean {
  let speaks = false
  withQueries(instruction, (query) => ((speaks ||= Boolean(query.inThatRow)), query))
  return speaks
}

/** A value that is read anew for each row would, after the loop, be that of whichever row came last. */
function strayValue(lines: ProgramLine[], line: ProgramLine, index: number): string | undefined {
  const isInReach = ({ within }: ProgramLine): boolean =>
    within.every((at) => line.within.includes(at) || !['rows', 'links'].includes(lines[at]!.instruction.kind))
  return placeholdersOf(line.instruction).find(({ name }) => {
    const keepers = lines
      .slice(0, index)
      .filter(({ instruction }) => 'keepAs' in instruction && instruction.keepAs === name)
    return keepers.length > 0 && !keepers.some(isInReach)
  })?.name
}

function problemOf(lines: ProgramLine[], line: ProgramLine, index: number): string | undefined {
  const { instruction, within, end } = line
  if (startsBlock(instruction) && end === index + 1)
    return 'It has no steps. Put them on the lines below it, each with two more spaces in front.'
  if (instruction.kind === 'otherwise' && !lines.some((_, at) => otherwiseOf(lines, at) === index))
    return 'Otherwise must follow the steps of an If, and be indented as far as that If.'
  if (isLoop(instruction) && within.filter((at) => isLoop(lines[at]!.instruction)).length >= DEEPEST_LOOP)
    return `At most ${DEEPEST_LOOP} loops can be inside each other.`
  // With no loop anywhere, {item's name} is a parameter like any other.
  const named = placeholdersOf(instruction).flatMap(({ name }) => loopValueOf(name)?.kind ?? [])
  const kinds = named.length > 0 && lines.some((each) => isLoop(each.instruction)) ? named : []
  if (speaksOfThatRow(instruction)) kinds.push('rows')
  const lacking = kinds.find((kind) => loopAround(lines, line, kind) === undefined)
  const noun = lacking === 'rows' ? 'row' : 'link'
  if (lacking) return `It speaks of a ${noun}, so it must be indented below a line that starts with For each ${noun}.`
  const stray = strayValue(lines, line, index)
  return stray && `{${stray}} is read anew each time round its loop, so it can be used only inside that loop.`
}

export function problemsOfBlocks(lines: ProgramLine[]): LineProblem[] {
  return lines.flatMap((line, index) => {
    const message = problemOf(lines, line, index)
    return message ? { line: line.number, message } : []
  })
}
