import { INTENT_NAMES, type ElementKind, type ElementQuery } from '../../../../shared/page/element-query.ts'
import { nth, squash } from '../../../../shared/text/strings.ts'
import { formatLocator } from './locator-syntax.ts'
import { quote, Wording } from './quoting.ts'

const KIND_WORDS: Record<ElementKind, string> = {
  radio: 'radio button|radio',
  button: 'button|icon',
  link: 'link',
  checkbox: 'check ?box|tick ?box|switch|toggle',
  dropdown: 'drop-?down(?: list| menu)?|combo ?box|select box',
  field: 'text ?box|text ?area|(?:text |input )?field|input|box',
  tab: 'tab',
  option: 'option|menu item',
  table: 'table|grid',
  list: 'list',
  section: 'section|region|panel',
}

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ')
const KINDS = Object.entries(KIND_WORDS).map(([kind, words]) => ({
  kind: kind as ElementKind,
  pattern: new RegExp(`^(?:${words})$`, 'i'),
}))
const KIND = `(?<kind>${Object.values(KIND_WORDS).join('|')})`
const ROW = '(?:row|card|item|entry|line)'
const THAT_ROW = '(?:that\\s+(?:row|item)|this\\s+row)'
const pattern = (source: string): RegExp => new RegExp(`^${source}$`, 'dis')

const SCOPE_STARTS = new RegExp(
  `\\s(?=(?:in|on|inside|within|from)\\s+(?:the\\s|${ROW}\\s|dialog$|")|in\\s+${THAT_ROW}\\b|(?:under|below|next to|beside)\\s|(?<!\\b${ROW}\\s+)for\\s+")`,
  'gi',
)
const SCOPES = [
  `in\\s+(?<that>${THAT_ROW})`,
  `(?:in|on|inside|within|from)\\s+(?:the\\s+)?(?:open\\s+)?(?<dialog>dialog|modal|pop-?up)(?: box| window)?`,
  `(?:in|on|inside|within|from)\\s+(?:the\\s+)?${ROW}\\s+(?:(?:for|of|with|containing|that says)\\s+)?(?<row>.+)`,
  `(?:in|on|inside|within|from)\\s+the\\s+(?<row>.+)\\s${ROW}`,
  `(?:next to|beside|for)\\s+(?<row>.+)`,
  `(?:in|inside|within|from|under|below)\\s+(?:the\\s+)?(?<under>.+)\\s(?:section|form|panel|group|heading|menu|table|list)`,
  `(?:in|inside|within|from|under|below)\\s+the\\s+(?:section|form|panel|group|heading|menu|table|list)\\s+(?<under>.+)`,
  `(?:in|inside|within|from)\\s+(?:the\\s+(?=header|footer|navigation|sidebar))?(?<under>"[^"]*"|header|footer|navigation|sidebar)`,
  `(?:under|below)\\s+(?<under>.+)`,
].map(pattern)
const ROW_ITSELF = pattern(THAT_ROW)
const ORDINAL = pattern(`(?<ordinal>${ORDINALS.join('|')}|last|[1-9]\\d{0,4}(?:st|nd|rd|th))\\s+(?<rest>.+)`)
const KIND_AND_NAME = [
  KIND,
  `${KIND}\\s+(?:named|called|labell?ed|titled|that says)\\s+(?<name>.+)`,
  `${KIND}\\s+(?<name>"[^"]*")`,
  `(?<name>.+?)\\s+${KIND}`,
].map(pattern)

/** The first pattern's groups that match. */
export function firstMatch(wording: Wording, patterns: RegExp[]): Partial<Record<string, Wording>> | undefined {
  for (const each of patterns) {
    const groups = wording.match(each)
    if (groups) return groups
  }
  return undefined
}

function positionOf(word: string): number {
  return word === 'last' ? -1 : ORDINALS.indexOf(word) + 1 || parseInt(word, 10)
}

function withoutArticle(wording: Wording): Wording {
  return wording.match(/^the\s+(?<rest>.+)$/dis)?.rest ?? wording
}

/** Takes "in the row for …" and its like off the end. What reads as no scope stays with the words before it. */
function takeScopes(wording: Wording, phrase: ElementQuery): Wording {
  const [head, ...parts] = wording.split(SCOPE_STARTS)
  let unread = ''
  for (const part of parts.toReversed()) {
    const text = `${part.text} ${unread}`.trim()
    const { dialog, that, row, under } = firstMatch(Wording.of(text), SCOPES) ?? {}
    unread = ''
    if (dialog) phrase.inDialog = true
    else if (that) phrase.inThatRow = true
    else if (row && phrase.row === undefined) phrase.row = squash(row.value)
    else if (under && phrase.under === undefined) phrase.under = squash(under.value)
    else unread = text
  }
  return Wording.of(`${head?.text ?? ''} ${unread}`)
}

export function readTarget(wording: Wording): ElementQuery | { problem: string } {
  if (wording.match(ROW_ITSELF)) return { inThatRow: true }
  const phrase: ElementQuery = {}
  const whole = takeScopes(wording, phrase)
  const head = withoutArticle(whole)
  const { ordinal, rest = head } = head.match(ORDINAL) ?? {}
  const { kind, name = kind ? undefined : rest } = firstMatch(rest, KIND_AND_NAME) ?? {}
  if (name && !squash(name.value)) return { problem: 'It does not say which element.' }
  if (phrase.row === '' || phrase.under === '') return { problem: 'It has an empty quotation.' }
  if (name?.holdsQuotation && !name.isQuoted)
    return { problem: `The words around the quotation in ${name.text} are not understood.` }
  if (name && !name.isQuoted && /^["“]/.test(name.text)) return { problem: 'A quotation mark is not closed.' }

  const intent = INTENT_NAMES.find((each) => each.includes('_') && each === wording.text)
  if (intent) return { intent }
  if (ordinal) phrase.ordinal = positionOf(ordinal.text.toLowerCase())
  if (kind) phrase.kind = KINDS.find((each) => each.pattern.test(kind.text))!.kind
  if (name) phrase.name = squash(name.value)
  if (name?.isQuoted) return { ...phrase, quoted: true }
  const readings = [
    withoutArticle(wording).text,
    whole.text,
    head.text,
    ordinal && name && `${ordinal.text} ${name.text}`,
  ]
  const literals = [...new Set(readings.map(squash))].filter((each) => each && each !== phrase.name && !/"/.test(each))
  return name && literals.length > 0 ? { ...phrase, literals } : phrase
}

function ordinalWord(position: number): string {
  return position < 0 ? 'last' : (ORDINALS[position - 1] ?? nth(position))
}

/** The standard wording, which `parseTarget` reads back, or for a locator `parseLocator`. */
export function formatTarget(query: ElementQuery): string {
  const { role, intent, name, kind, ordinal, row, inThatRow, under, inDialog } = query
  if (role) return formatLocator(query)
  if (intent) return intent
  if (inThatRow && !name && !kind) return 'that row'
  const words = [
    (kind || ordinal) && 'the',
    ordinal && ordinalWord(ordinal),
    name && quote(name),
    kind,
    row && `in the row for ${quote(row)}`,
    inThatRow && 'in that row',
    under && `under ${quote(under)}`,
    inDialog && 'in the dialog',
  ]
  return words.filter(Boolean).join(' ')
}
