// Turns the lines of a reading into those of a result, which hold nothing of the live page.
import type { Control } from '../../../inpage/types.ts'
import { codeLines, controlsOf, isControl, type ShownControl, type ShownLine } from '../../../shared/results/lines.ts'
import type { World } from '../world.ts'
import type { PageLine } from './reading.ts'

/** Gives an element its ref. */
export type Numberer = (world: World, id: number) => number

const LONGEST_INLINE_VALUE = 200

export function shownControl(control: Control, ref: number | undefined): ShownControl {
  const { role, name, hint, shows, marked, value, isValueCut, options, states, problem, looks, at } = control
  return { ref, role, name, hint, shows, marked, value, isValueCut, options, states, problem, looks, at }
}

export function shownLine(line: PageLine, show: (control: Control) => ShownControl): ShownLine {
  const { section, kind, startsTable, number, indent, heading, marker } = line
  const parts = line.parts.map((part) => (isControl(part) ? show(part) : part))
  return {
    parts,
    section: section === 'main' ? undefined : section,
    kind,
    startsTable,
    number,
    indent,
    heading,
    marker,
  }
}

/** Lines for reading, with addresses in place of refs. A long value follows its field as lines of code. */
export function articleLines(lines: PageLine[], pageUrl: string): ShownLine[] {
  const here = `${pageUrl.split('#')[0]}#`
  const standsApart = ({ value = '', details }: Control): boolean =>
    !details?.options && (value.includes('\n') || value.length > LONGEST_INLINE_VALUE)
  const show = (control: Control): ShownControl => {
    const { href, options } = control.details ?? {}
    // A link to a place on the same page costs tokens and leads nowhere new.
    const shown = { ...shownControl(control, undefined), options, href: href?.startsWith(here) ? undefined : href }
    return standsApart(control) ? { ...shown, value: undefined, valueFollows: true } : shown
  }
  return lines.flatMap((line) => [
    shownLine(line, show),
    ...controlsOf(line)
      .filter(standsApart)
      // An empty line keeps two values from sharing one fence.
      .flatMap(({ value }, index) => [...(index > 0 ? [{ parts: [] }] : []), ...codeLines(value!)]),
  ])
}
