import type {
  ActStep,
  ElementQuery,
  ElementStep,
  FormStep,
  IntentName,
  Verb,
} from '../../../../shared/page/element-query.ts'
import { clip } from '../../../../shared/text/strings.ts'
import { FIELD_INTENTS, intentNamed } from './intent-names.ts'
import { quote, Wording } from './quoting.ts'
import { firstMatch, formatTarget, readTarget } from './target-phrase.ts'

export interface Problem {
  problem: string
}

export const LONGEST_STEP = 110_000
const MOST_FIELDS = 100
// Outside quotations. It bounds the patterns' backtracking.
const MOST_WORDS = 1000

/** A pattern for a whole wording, in which a space is any white space. */
export const stepPattern = (source: string): RegExp => new RegExp(`^${source.replaceAll(' ', '\\s+')}$`, 'dis')
const patterns = (...sources: string[]): RegExp[] => sources.map(stepPattern)
const TYPE = '(?:type|enter|write|put|input|paste|fill)(?: in)?'
const CHOOSE = '(?:choose|select|pick)'
const QUOTED = '(?<value>"[^"]*")'

const FORM = patterns('(?:fill(?: in| out)?|complete)[\\s_-]+(?:the )?form(?:(?: with\\b|\\s*:)\\s*:?(?<fields>.*))?')
const GRAMMAR: [Verb, RegExp[]][] = [
  ['hover', patterns('(?:hover(?: over| on)?|point at|mouse over) (?<target>.+)')],
  ['uncheck', patterns('(?:uncheck|untick|deselect|(?:turn|switch) off) (?<target>.+)')],
  ['check', patterns('(?:check(?! out$)|tick|(?:turn|switch) on) (?<target>.+)')],
  ['click', patterns('(?:click|press|tap|hit|push|follow)(?: on)? (?<target>.+)')],
  [
    'type',
    patterns(
      '(?:fill(?: in| out)?) (?<target>.+?) with (?<value>.+)',
      `${TYPE} ${QUOTED} (?:into|in|as|for) (?<target>.+)`,
      '(?:type|enter|write) (?:into|in(?= the )) (?<target>.+)',
      `${TYPE} (?<value>.+) into (?<target>.+)`,
      '(?:type|enter|write|put|input|paste)(?: in)? (?<value>.+?) (?:in|as) (?<target>.+)',
      '(?:set|change) (?<target>.+?) to (?<value>.+)',
      '(?:fill(?: in| out)?|type in) (?<target>.+)',
      '(?:clear|empty) (?<value>)(?<target>.+)',
    ),
  ],
  [
    'choose',
    patterns(
      `${CHOOSE} (?:in|from) (?<target>.+)`,
      `${CHOOSE} (?:the option )?${QUOTED} (?:in|from|for|as)(?! the (?:dialog|row)\\b) (?<target>.+)`,
      `${CHOOSE} (?<value>.+?) (?:in|from|for|as)(?! the (?:dialog|row)\\b) (?<target>.+)`,
    ),
  ],
  ['click', patterns(`${CHOOSE} (?<target>.+)`)],
]
const SEARCH = patterns('search for (?<value>.+)')
const FIELD = patterns('(?<target>.+?)\\s*(?::|=|(?<=") (?:is|as|to) )\\s*(?<value>.*)')
const FORMS = 'Write a step such as Click "Save", Type "Lima" into "City" or Choose "Yesterday" in "Period".'

/** A step without the "please" or "then" that leads into it. */
export function commandIn(line: string): Wording {
  const whole = Wording.of(line)
  return whole.match(/^(?:(?:please|then|now|and),?\s+)+(?<rest>.+)$/dis)?.rest ?? whole
}

/** A closing full stop belongs to the sentence, unless it ends an unquoted value. */
function withoutFullStop(wording: Wording): Wording {
  return wording.match(/^(?<rest>.*[^.])\.$/ds)?.rest ?? wording
}

function valueOf(wording: Wording): string {
  const bare = withoutFullStop(wording)
  return (bare.isQuoted ? bare : wording).value
}

function tooLong(text: string): Problem | undefined {
  // Each quotation that is opened and never closed costs a search to the end.
  const openings = text.match(/[\s(:=,;]["“”„«「`'‘]/g)?.length ?? 0
  const isLong =
    text.length > LONGEST_STEP ||
    openings > MOST_WORDS ||
    Wording.of(text).split(/\s/g).length > MOST_WORDS ||
    Wording.of(text).match(/\s{200}/d)
  return isLong ? { problem: 'The step is too long. Give a long value apart from it, as text.' } : undefined
}

/** Reads the words that name an element, such as `Export in the row for order 1042` or `the table "Orders"`. */
export function parseTarget(text: string): ElementQuery | Problem {
  return tooLong(text) ?? readTarget(withoutFullStop(Wording.of(text)))
}

function pairsInJson(text: string): [Wording, string][] | Problem {
  try {
    const entries = Object.entries(JSON.parse(text) as Record<string, unknown>)
    return entries.map(([label, value]) => {
      const values = [value].flat()
      if (tooLong(label) || values.some((each) => typeof each === 'object')) throw new Error()
      // A key is a label as it stands, unless it quotes one.
      return [Wording.of(label.includes('"') ? label : quote(label)), values.join(', ')]
    })
  } catch {
    return { problem: 'The fields are not a JSON object of labels and plain values, such as {"Name": "Ada"}.' }
  }
}

function pairsInWords(text: string): [Wording, string][] | Problem {
  const wording = Wording.of(text)
  const lines = wording.split(/\n/g)
  const parts = lines.length > 1 ? lines : wording.split(/(?:[,;]|(?<=")\s+and\s)(?=[^,;:=]+[:=])/g)
  const pairs: [Wording, string][] = []
  for (const [index, part] of parts.entries()) {
    const { target, value } = firstMatch(part, FIELD) ?? {}
    if (!target || !value) return { problem: `Field ${index + 1} has no value. Write each as Label: "value".` }
    pairs.push([target, valueOf(value)])
  }
  return pairs
}

function parseForm(text: string): FormStep | Problem {
  const pairs = text.trimStart().startsWith('{') ? pairsInJson(text) : (tooLong(text) ?? pairsInWords(text))
  if ('problem' in pairs) return pairs
  if (pairs.length === 0) return { problem: 'It names no field. Write each as Label: "value".' }
  if (pairs.length > MOST_FIELDS) return { problem: `A form takes at most ${MOST_FIELDS} fields in one step.` }
  const fields: FormStep['fields'] = []
  for (const [label, value] of pairs) {
    const target = readTarget(label)
    if ('problem' in target) return { problem: `Field ${fields.length + 1}: ${target.problem}` }
    fields.push({ target, value })
  }
  return { verb: 'form', fields }
}

/** What a step does when it is only the name of an intent. */
function verbFor(intent: IntentName): Verb {
  return FIELD_INTENTS.includes(intent) ? 'type' : intent === 'main_content' ? 'read' : 'click'
}

function withValue(step: ElementStep, own: string | undefined, given: string | undefined): ElementStep | Problem {
  const takesValue = step.verb === 'type' || step.verb === 'choose'
  if (!takesValue) return given ? { problem: `A step that ${step.verb}s takes no text.` } : step
  if (own !== undefined && given && given !== own) return { problem: 'It has a value both in the step and in text.' }
  const value = own ?? given
  return value === undefined ? step : { ...step, value }
}

/**
 * Reads one step. `text` is the value, or a form's fields, when the step itself leaves that out. A step that types or
 * chooses has no `value` if neither gives one. No problem repeats a value, which may be a secret.
 */
export function parseStep(line: string, text?: string): ActStep | Problem {
  const problem = tooLong(line)
  if (problem) return problem
  const wording = commandIn(line)
  const intent = intentNamed(withoutFullStop(wording).text)
  if (intent) return withValue({ verb: verbFor(intent), target: { intent } }, undefined, text)
  const form = firstMatch(wording, FORM)
  if (form) return parseForm(form.fields?.text || (text ?? ''))
  const sought = firstMatch(wording, SEARCH)?.value
  if (sought) return withValue({ verb: 'type', target: { intent: 'search_field' } }, valueOf(sought), text)

  for (const [verb, forms] of GRAMMAR) {
    const groups = firstMatch(wording, forms)
    if (!groups) continue
    const target = readTarget(withoutFullStop(groups.target!))
    if ('problem' in target) return target
    if (groups.value && !groups.value.isQuoted && /^["“][^"”]*$/.test(groups.value.text))
      return { problem: 'A quotation mark is not closed.' }
    return withValue({ verb, target }, groups.value && valueOf(groups.value), text)
  }
  const [verb = ''] = wording.text.split(/\s/, 1)
  return { problem: verb ? `A step that starts with ${quote(clip(verb, 30))} is not understood. ${FORMS}` : FORMS }
}

const OPENINGS = { click: 'Click', hover: 'Hover over', check: 'Check', uncheck: 'Uncheck' }

/** The standard wording, on one line, which `parseStep` reads back. */
export function formatStep(step: ActStep): string {
  if (step.verb === 'form') {
    const fields = step.fields.map(({ target, value }) => `${formatTarget(target)}: ${quote(value)}`)
    return `Fill in the form with ${fields.join(', ')}`
  }
  const { verb, value } = step
  const target = formatTarget(step.target)
  const given = value === undefined ? '' : `${quote(value)} `
  if (step.target.intent && value === undefined && verb === verbFor(step.target.intent)) return target
  if (verb === 'type') return `Type ${given}into ${target}`
  if (verb === 'choose') return `Choose ${given}in ${target}`
  return verb === 'read' ? target : `${OPENINGS[verb]} ${target}`
}
