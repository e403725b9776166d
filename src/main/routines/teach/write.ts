import { hostOf } from '../../../shared/browser/addresses.ts'
import { labelOf } from '../../../shared/page/candidates.ts'
import { contentOf } from '../../../shared/results/content.ts'
import type { Definition } from '../../../shared/routines/routine.ts'
import { secretsIn } from '../../../shared/secrets/stated.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import { isDropdown, opensSomething } from '../../page/locate/rank/rank-phrase.ts'
import { commitOfLabel } from '../../safety/policy/commands.ts'
import { isSecretField } from '../language/program.ts'
import type { Values } from '../language/placeholders.ts'
import { nameFor, printLine } from '../record/record.ts'
import { elementStepOf, type SeenStep } from '../record/seen-steps.ts'
import { StepWriter, type DraftLine } from '../record/step-writer.ts'
import { Templater } from '../record/templater.ts'
import type { ShownStep } from './shown-step.ts'
import { tidied } from './tidy.ts'

export const NO_STEPS =
  'Nothing was recorded that a routine could do again. Click, type or point at a result in the page, and then press Done.'

const VERBS: Record<string, string> = { fill: 'Type into', select: 'Choose in', upload: 'Upload to', drag: 'Drag' }

/** Says what happened, for a step that has no words of its own. */
function summaryOf({ action, control, text, args }: ShownStep): string {
  const name = (control && labelOf(control)) || text
  const what = `${VERBS[action] ?? 'Click'} ${name ? quote(name) : 'something that has no name'}`
  return action === 'press' ? `Press ${String(args.key)}` : `${what}, which Errand could not put into words`
}

/** Typing the whole text again would bring back what the field held this once, such as a quoted mail. */
function withAdditions(step: ShownStep): ShownStep[] {
  const [text, kept] = [String(step.args.text), step.kept?.trim()]
  if (step.action !== 'fill' || !kept || step.isSecret || text.trim() === kept) return [step]
  const at = text.indexOf(kept)
  if (at < 0) return [step]
  const [start, end] = [text.slice(0, at).trimEnd(), text.slice(at + kept.length).trimEnd()]
  const typing = (added: string): ShownStep => ({ ...step, action: 'type', args: { text: added } })
  const toStart = { ...step, action: 'press', args: { key: 'Control+Home' } }
  return [...(end ? [typing(end)] : []), ...(start ? [toStart, typing(start)] : [])]
}

/** A password may also be typed where no field says so, as in a note. */
function withoutSecret(step: ShownStep): ShownStep {
  const { args, target, action } = step
  if (typeof args.text !== 'string') return step
  const isSecret = secretsIn(args.text).length > 0 || (action === 'fill' && target && isSecretField(target))
  return isSecret ? { ...step, args: {}, isSecret: true } : step
}

function asSeen(step: ShownStep, index: number, steps: ShownStep[]): SeenStep {
  const { action, args, target, to, isSecret, words, landing, hasSent = false } = step
  const notices = (hasSent ? (words?.notices ?? []) : []).map((text) => ({ parts: [text] }))
  return {
    number: index + 1,
    action,
    summary: summaryOf(step),
    state: 'ok',
    startedAt: Date.now(),
    items: step.hasDownloaded ? [{ kind: 'downloading', path: '' }] : [],
    page: steps[index + 1]?.from ?? landing,
    args,
    target,
    to,
    isSecret,
    isDone: true,
    element: elementStepOf(action, step),
    lines: contentOf([{ kind: 'lines', lines: notices }]),
    words: words?.all ?? '',
    isNewPage: landing !== undefined,
    wasApproved: hasSent,
  }
}

/** Whether the click picks one thing among others of its kind, as opposed to giving a command. */
function isChoice({ control, landing }: ShownStep, before: ShownStep | undefined): boolean {
  if (!control) return false
  if (control.role === 'option' || (control.role === 'link' && control.isRecord)) return true
  const opener = before?.action === 'click' ? before.control : undefined
  const isInList = opener !== undefined && (isDropdown(opener) || opensSomething(opener) || opener.role === 'menu')
  return isInList && /^(link|menuitem)/.test(control.role) && !landing && !commitOfLabel(labelOf(control))
}

/** Makes parameters of what the step types or chooses, and of the record that it picks. */
function offerValues(templater: Templater, step: ShownStep, before?: ShownStep): string | undefined {
  const { action, args, target, control } = step
  const label = target?.name ?? control?.headings[0] ?? ''
  if (control?.recordTitle) templater.giveRecord(control.recordTitle)
  if (action === 'click' && isChoice(step, before)) templater.giveRecord(label)
  if (target?.row) templater.giveRecord(target.row)
  const [file, ...others] = (args.files ?? []) as string[]
  if (file) return others.length === 0 ? templater.give(file, 'file') : undefined
  const hints = control ? [control.name, ...control.aliases].join(' ') : ''
  if (typeof args.text !== 'string' || action === 'navigate') return undefined
  // The line breaks before an addition belong to the step, and not to its value.
  const value = action === 'type' ? args.text.trimStart() : args.text
  const placeholder = templater.give(value, label, hints)
  return placeholder && args.text.slice(0, -value.length) + placeholder
}

/** The record that a reading names is the one that the run is about, and not always this one. */
function readingWithValues(templater: Templater, reading: NonNullable<ShownStep['reading']>): DraftLine {
  // A reading's braces are doubled already.
  const templated = (text: string): string => templater.template(text, undefined, (plain) => plain)
  if (reading.kind === 'line')
    return { ...reading, pattern: reading.pattern?.map(templated), anchor: reading.anchor?.map(templated) }
  for (const key of reading.where?.flatMap(({ values }) => values) ?? []) templater.giveRecord(key)
  return { ...reading, where: reading.where?.map((each) => ({ ...each, values: each.values.map(templated) })) }
}

/** `known` has the parameters that a routine already has, when only a part of it is shown. */
export function linesShown(shown: ShownStep[], known?: Values): { lines: DraftLine[]; values: Values } {
  const steps = tidied(shown).flatMap(withAdditions).map(withoutSecret)
  const seen = steps.map(asSeen)
  const addresses = steps.flatMap(({ args }) => (typeof args.url === 'string' ? args.url : []))
  const task = { text: addresses.join(' '), said: '', startedAt: Date.now() }
  const templater = new Templater(task, seen.map(({ words }) => words).join('\n'), known)
  const writer = new StepWriter(seen, templater, [])
  // A step can only hold the values that were given up to it.
  const lines = steps.flatMap((step, index): DraftLine[] => {
    if (step.reading) return [readingWithValues(templater, step.reading)]
    const placeholder = offerValues(templater, step, steps[index - 1])
    return writer.write({ ...seen[index]!, placeholder }, false)
  })
  return { lines, values: templater.values }
}

export function writeShown(shown: ShownStep[]): Definition {
  const { lines, values } = linesShown(shown)
  const isUsable = (line: DraftLine): boolean =>
    line.kind !== 'unfinished' && !(line.kind === 'action' && ['navigate', 'tabs'].includes(line.action))
  if (!lines.some(isUsable)) throw new Error(NO_STEPS)
  const { title, url } = (shown.findLast(({ hasSent }) => hasSent) ?? shown.at(-1)!).from
  return { name: nameFor(title || hostOf(url)), steps: lines.map(printLine).join('\n'), values, task: '' }
}
