import type { Control } from '../../../inpage/types.ts'
import { controlsOf, wordsOf } from './format.ts'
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
  whenEmpty: string
}

const LONGEST_LABEL = 100
const PAGER_LABEL = /^(next|prev(ious)?|older|newer|first|last)( page)?$|^page \d+$/i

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
  page: { followsScreen: true, pick: (line) => line, whenEmpty: 'The page shows nothing.' },
  visible_only: { followsScreen: true, pick: (line) => line, whenEmpty: 'The page shows nothing.' },
  interactive: { followsScreen: true, pick: controls(() => true), whenEmpty: 'There are no controls.' },
  form: { followsScreen: false, pick: controls(({ inForm }) => inForm), whenEmpty: 'There are no fields.' },
  dialog: {
    followsScreen: false,
    pick: (line) => (line.section === 'dialog' ? line : undefined),
    whenEmpty: 'No dialog is open.',
  },
  navigation: {
    followsScreen: false,
    pick: (line) => (line.kind === 'nav' ? line : only(line, ({ name }) => PAGER_LABEL.test(name))),
    whenEmpty: 'There is no navigation.',
  },
  errors: {
    followsScreen: false,
    pick: (line) => (line.error ? line : undefined),
    whenEmpty: 'No errors are showing.',
  },
  headings: {
    followsScreen: false,
    pick: (line) => (line.heading ? line : undefined),
    whenEmpty: 'There are no headings.',
  },
}
