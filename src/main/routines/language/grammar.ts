import { webAddress } from '../../../shared/browser/addresses.ts'
import { clip, messageOf } from '../../../shared/text/strings.ts'
import { commandIn, parseStep, stepPattern, type Problem } from '../../page/locate/phrases/phrase.ts'
import { quote, type Wording } from '../../page/locate/phrases/quoting.ts'
import { parseKeystroke } from '../../page/input/keys.ts'
import { blockStart } from './block-grammar.ts'
import { checks } from './condition-grammar.ts'
import { element, list, type Groups } from './grammar-parts.ts'
import { ownTarget, withLabel, withQueries, type ActionStep, type Instruction } from './instruction.ts'
import { toPattern } from './line-patterns.ts'
import { nameOf, placeholdersIn, replacePlaceholders } from './placeholders.ts'
import { table } from './table-grammar.ts'

/** When `build` returns nothing, the later rules are tried. */
type Rule = [pattern: RegExp, build: (groups: Groups) => Instruction | undefined]

/** Starts a saved step that has no words, or whose words may not hold on another day. */
export const UNFINISHED = '?'
const LONGEST_PAUSE_SECONDS = 600
export const LONGEST_WAIT_SECONDS = 50
// This limit on the words outside quotations bounds the patterns' backtracking.
const MOST_WORDS = 200
const KEY =
  /^((ctrl|control|cmd|command|meta|alt|shift)\s*\+\s*\S+|enter|return|tab|esc(ape)?|space|backspace|(arrow|page) ?(up|down|left|right)|f\d\d?)$/i
const QUOTED = '"[^"]*"'
const NAME = `(?<name>\\{[^{}]+\\}|${QUOTED}|[^"]+)`

function rule(source: string, build: Rule[1]): Rule {
  return [stepPattern(`${source}\\.?`), build]
}

function action(name: string, args: ActionStep['args'], elements: Groups = {}): ActionStep {
  const { target, to } = elements
  return { kind: 'action', action: name, args, target: target && element(target), to: to && element(to) }
}

function isAddress(text: string): boolean {
  const sample = replacePlaceholders(text, (_, at) => (at === 0 ? 'https://example.com' : '1'))
  return sample.startsWith('/') || webAddress(sample) !== undefined
}

function opening({ url, tab }: Groups, download?: true): Instruction | undefined {
  const address = url!.value.replace(/^<(.*)>$/, '$1')
  const isOneWord = url!.isQuoted || !/\s/.test(replacePlaceholders(address, () => 'x'))
  if (isOneWord && isAddress(address)) return action(tab ? 'tabs' : 'navigate', { url: address, download })
  if (download) return undefined
  throw new Error(`${quote(clip(address, 60))} is not a web address. Write a step such as Open https://example.com.`)
}

function keptName({ value }: Wording): string {
  return nameOf(value.replace(/^\{|\}$/g, ''))
}

function pause({ amount, unit }: Groups): Instruction {
  const seconds = (Number(amount!.text) || 1) * (/^m/i.test(unit!.text) ? 60 : 1)
  if (seconds > LONGEST_PAUSE_SECONDS) throw new Error('A step waits for at most 10 minutes.')
  return { kind: 'pause', seconds }
}

function pressing({ key, named, target }: Groups): Instruction | undefined {
  if (!named && !KEY.test(key!.text)) return undefined
  const name = key!.isQuoted ? key!.value : key!.text.replace(/\s/g, '')
  parseKeystroke(name)
  return action('press', { key: name }, { target })
}

function awaiting({ verb, no, gone, text }: Groups): Instruction {
  if (!text!.value.trim()) throw new Error('It does not say which words to look for.')
  const seconds = /^wait/i.test(verb!.text) ? LONGEST_WAIT_SECONDS : undefined
  return action('wait', { text: text!.value, gone: Boolean(no ?? gone), seconds })
}

function clicking({ how, target }: Groups): Instruction {
  const name = how!.text.toLowerCase()
  return action('click', name === 'double' ? { double: true } : { button: name }, { target })
}

const EXPECT =
  '(?<verb>expect(?: to see)?|wait (?:for|until)|(?:check|verify|make sure)(?: that)? the page (?:says|shows))'
const RULES: Rule[] = [
  rule('(?:(?<download>download)|open|follow|click(?: on)?) that link(?<tab> in a new tab)?', ({ download, tab }) =>
    action(tab ? 'tabs' : 'navigate', { url: "{link's URL}", download: download && true }),
  ),
  rule('go (?<way>back|forward)', ({ way }) => action('navigate', { url: nameOf(way!.text) })),
  rule('(?:reload|refresh)(?: the page)?', () => action('navigate', { url: 'reload' })),
  rule('(?:switch|go) to tab (?<index>[1-9]\\d?)', ({ index }) => action('tabs', { index: Number(index!.text) })),
  rule('close (?:the tab|this tab|tab (?<index>[1-9]\\d?))', ({ index }) =>
    action('tabs', { close: true, index: index && Number(index.text) }),
  ),
  rule(
    '(?:open|visit|(?:go|navigate) to)(?! the next (?:page|step)| the previous page) (?<url>.+?)(?<tab> in a new tab)?',
    opening,
  ),
  rule('download (?<url>.+?)', (groups) => opening(groups, true)),
  rule('(?:expect|wait for) (?:a|the) download', () => ({ kind: 'download' })),
  rule('wait (?:for )?(?<amount>\\d{1,6}(?:\\.\\d+)?|an?|one)\\s*(?<unit>s|secs?|seconds?|mins?|minutes?)', pause),
  rule('wait(?: for the page(?: to change)?)?', () => action('wait', {})),
  rule(`${EXPECT} (?:the|an) address (?:with|to contain) (?<part>.+?)`, ({ part }) =>
    action('wait', { url: part!.value }),
  ),
  rule(
    `${EXPECT} (?<no>no )?(?<text>${QUOTED})(?:(?<gone> (?:to go|to disappear|is gone|disappears))| (?:to appear|appears))?`,
    awaiting,
  ),
  rule(`type the keys (?<text>${QUOTED})(?: (?:in|into) (?<target>.+?))?`, ({ text, target }) =>
    action('type', { text: text!.value }, { target }),
  ),
  rule('(?:press|hit) (?:the (?<named>key) )?(?<key>.+?)(?: (?:in|on) (?<target>.+?))?', pressing),
  rule('(?:press|hit) the (?<key>\\S+) (?<named>key)(?: (?:in|on) (?<target>.+?))?', pressing),
  rule('(?<how>double|right|middle)[-\\s]click(?: on)? (?<target>.+?)', clicking),
  rule('click (?<times>[1-9]\\d?|100) times on (?<target>.+?)', ({ times, target }) =>
    action('click', { count: Number(times!.text) }, { target }),
  ),
  rule('(?:press and )?hold (?<target>.+?) for (?<amount>\\d(?:\\.\\d+)?|10) seconds?', ({ amount, target }) =>
    action('click', { hold: Math.round(Number(amount!.text) * 1000) }, { target }),
  ),
  rule('scroll(?: (?<target>.+?))?? (?:(?<way>down|up|left|right)|to the (?<end>top|bottom))', ({ way, end, target }) =>
    action('scroll', { direction: nameOf((way ?? end)!.text) }, { target }),
  ),
  rule('scroll to (?<target>.+?)', (groups) => action('scroll', {}, groups)),
  rule('drag (?<target>.+?) (?:to|onto) (?<to>.+?)', (groups) => action('drag', {}, groups)),
  rule('(?:upload|attach) (?<files>.+?) (?:to|into|through) (?<target>.+?)', ({ files, target }) =>
    action('upload', { files: list(files!) }, { target }),
  ),
  rule(
    'take a (?:screenshot|picture)(?: of (?:(?<full>the (?:whole|full) page)|the page|(?<target>.+?)))?',
    ({ full, target }) => action('screenshot', { full: Boolean(full) }, { target }),
  ),
  rule('(?<verb>accept|confirm|cancel) the (?:dialog|alert|confirmation|prompt)', ({ verb }) =>
    action('dialog', { answer: /cancel/i.test(verb!.text) ? 'dismiss' : 'accept' }),
  ),
  rule('answer the (?:dialog|prompt) with (?<text>.+?)', ({ text }) =>
    action('dialog', { answer: 'accept', text: text!.value }),
  ),
  rule(`ask me (?<question>${QUOTED}) (?:as|for) ${NAME}`, ({ question, name }) => ({
    kind: 'ask',
    question: question!.value,
    keepAs: keptName(name!),
  })),
  rule(
    `(?<verb>read|remember) (?:(?<words>${QUOTED})|the line(?= after| before))(?: (?<side>after|before) (?<label>${QUOTED}))?(?: as ${NAME})?`,
    ({ verb, words, side, label, name }) => {
      if (/remember/i.test(verb!.text) && !name) throw new Error('It needs a name: Remember "Total: …" as {total}.')
      const [sought, anchor] = [words, label].map((each) => each && toPattern(each.value))
      return {
        kind: 'line',
        pattern: sought,
        anchor,
        side: side && (nameOf(side.text) as 'after'),
        keepAs: name && keptName(name),
      }
    },
  ),
  rule('read the (?:page|article)', () => ({ kind: 'page' })),
  rule('read the first (?:(?<amount>[1-9]\\d{0,3}) rows|row) of (?<rest>.+?)', ({ amount, rest }) =>
    table(rest!, { first: Number(amount?.text ?? 1) }),
  ),
  rule('read (?:the rows? of )?(?<rest>.+?)', ({ rest }) => table(rest!, {})),
  rule('read (?<target>.+?)', ({ target }) => {
    const part = element(target!)
    if (part.kind) return { kind: 'page', target: part }
    throw new Error('Put the words to look for in quotes, as in Read "Total: …", or write Read the page.')
  }),
  rule('(?:save|export|download) (?<rest>.+ (?:csv|excel|xlsx)\\b.*?)', ({ rest }) => table(rest!, { does: 'save' })),
  rule('count (?:the rows (?:of|in) )?(?<rest>.+?)', ({ rest }) => table(rest!, { does: 'count' })),
  rule('average (?<column>.+?) in (?<rest>.+?)', ({ column, rest }) =>
    table(rest!, { does: 'average', columns: [column!.value] }),
  ),
  rule('add up (?<column>.+?) in (?<rest>.+?)', ({ column, rest }) =>
    table(rest!, { does: 'sum', columns: [column!.value] }),
  ),
]
const CONDITIONS = [
  stepPattern('if (?<condition>.+?),(?!\\d) (?<step>.+)'),
  stepPattern('if (?<condition>.+? is (?:not )?there),? (?<step>.+)'),
  stepPattern('(?<step>.+?),? if (?<condition>(?:it is (?:not )?there|["{].+?|the .*".*?))\\.?'),
]

function readElementStep(text: string): Instruction {
  const step = parseStep(text)
  if ('problem' in step) throw new Error(step.problem)
  if (step.verb === 'read') return { kind: 'page' }
  if ((step.verb === 'type' || step.verb === 'choose') && step.value === undefined)
    throw new Error(`It does not say what to ${step.verb}. Write a step such as Type "Lima" into "City".`)
  return { kind: 'element', step }
}

function readPlain(wording: Wording): Instruction {
  for (const [form, build] of RULES) {
    const groups = wording.match(form)
    const instruction = groups && build(groups)
    if (instruction) return instruction
  }
  if (wording.match(/^(?:expect|wait)\b/di))
    throw new Error('Put the words to look for in quotes, as in Expect "Saved", or write Wait 3 seconds.')
  return readElementStep(wording.text)
}

function read(line: string): Instruction {
  if (line.startsWith(UNFINISHED))
    throw new Error('This step may not be right on another day. Rewrite it, or remove the question mark if it is.')
  const wording = commandIn(line)
  if (wording.split(/\s/g).length > MOST_WORDS || wording.match(/\s{100}/d)) return readElementStep(line)
  const block = blockStart(wording)
  if (block) return block
  const forms = CONDITIONS.map((form) => wording.match(form)).filter((groups) => groups !== undefined)
  if (forms.length === 0 && wording.match(/^if\s/di))
    throw new Error('End the line with a colon and indent its steps below it, or add a comma and one step.')
  let problem: unknown
  // An unquoted name or value may hold a comma, so the first reading is not always the one that was meant.
  for (const { condition, step } of forms) {
    try {
      const instruction = readPlain(commandIn(step!.text))
      return { ...instruction, onlyIf: checks(condition!, ownTarget(instruction)) }
    } catch (error) {
      problem ??= error
    }
  }
  if (problem) throw problem
  return readPlain(wording)
}

export function parseInstruction(line: string): Instruction | Problem {
  try {
    // A name that comes from a parameter is a whole label, with quotes or without.
    return withQueries(read(line), (query) =>
      placeholdersIn(query.name ?? '').length > 0 ? withLabel(query, query.name!) : query,
    )
  } catch (error) {
    return { problem: messageOf(error) }
  }
}
