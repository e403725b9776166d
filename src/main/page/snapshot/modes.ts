import type { Control } from '../../../inpage/types.ts'
import type { NoteCode } from '../../../shared/results/items.ts'
import { controlsOf, wordsOf } from '../../../shared/results/lines.ts'
import { isPagerLabel } from '../locate/named/pager.ts'
import type { PageLine } from './reading.ts'

export const MODES = [
  'page',
  'interactive',
  'form',
  'dialog',
  'navigation',
  'errors',
  'headings',
  'visible_only',
] as const
export type Mode = (typeof MODES)[number]

interface ModeRule {
  /** Whether a large page is cut down to the screen. The other modes pick few lines, from all of it. */
  followsScreen: boolean
  pick: (line: PageLine, next?: PageLine) => PageLine | undefined
  whenEmpty: NoteCode
}

const LONGEST_LABEL = 100

function only(line: PageLine, keep: (control: Control) => unknown): PageLine | undefined {
  const parts = controlsOf(line).filter(keep)
  return parts.length > 0 ? { ...line, parts, kind: undefined, heading: undefined } : undefined
}

function isNamelessField({ inForm, name, role }: Control): boolean {
  return inForm === true && !name && role !== 'button'
}

/** Keeps the chosen controls. A field with no name keeps the words beside it, or a short line just above. */
function controls(keep: (control: Control) => unknown): ModeRule['pick'] {
  const isBare = (line?: PageLine): boolean => line?.parts.length === 1 && controlsOf(line).some(isNamelessField)
  return (line, next) => {
    const own = controlsOf(line)
    if (own.some(isNamelessField)) return line
    const isLabel = own.length === 0 && isBare(next) && wordsOf(line).length <= LONGEST_LABEL
    return isLabel ? line : only(line, keep)
  }
}

export const MODE_RULES: Record<Mode, ModeRule> = {
  page: { followsScreen: true, pick: (line) => line, whenEmpty: 'no_content' },
  visible_only: { followsScreen: true, pick: (line) => line, whenEmpty: 'no_content' },
  interactive: { followsScreen: true, pick: controls(() => true), whenEmpty: 'no_controls' },
  form: { followsScreen: false, pick: controls(({ inForm }) => inForm), whenEmpty: 'no_fields' },
  dialog: {
    followsScreen: false,
    pick: (line) => (line.section === 'dialog' ? line : undefined),
    whenEmpty: 'no_dialog',
  },
  navigation: {
    followsScreen: false,
    pick: (line) => (line.kind === 'nav' ? line : only(line, ({ name }) => isPagerLabel(name))),
    whenEmpty: 'no_navigation',
  },
  errors: {
    followsScreen: false,
    pick: (line) => (line.error ? line : undefined),
    whenEmpty: 'no_errors',
  },
  headings: {
    followsScreen: false,
    pick: (line) => (line.heading ? line : undefined),
    whenEmpty: 'no_headings',
  },
}

export function linesInMode(lines: PageLine[], mode: Mode): PageLine[] {
  return lines.flatMap((line, index) => MODE_RULES[mode].pick(line, lines[index + 1]) ?? [])
}
