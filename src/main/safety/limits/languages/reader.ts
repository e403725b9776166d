import { squash } from '../../../../shared/text/strings.ts'
import { foldInPlace } from '../../../../shared/text/words.ts'
import type { Phrasing } from './phrasing.ts'

const LONGEST_SENTENCE = 400
const LETTER = '[a-zа-яłß]'

/** The parts of `text` between the matches of a global pattern. */
function split(text: string, pattern: RegExp): string[] {
  let from = 0
  const parts = [...foldInPlace(text).matchAll(pattern)].map(({ index, 0: match }) => {
    const part = text.slice(from, index)
    from = index + match.length
    return part
  })
  return [...parts, text.slice(from)].map((part) => part.trim())
}

const has = (text: string, pattern: RegExp): boolean => foldInPlace(text).search(pattern) >= 0

export interface LimitPhrases {
  prohibitions: string[]
  pauses: string[]
  /** The sentence without its prohibitions. */
  rest: string
}

/** Reads one language's limits, and gives each as an English verb followed by the user's own words for its object. */
export class Reader {
  private readonly patterns: Record<Exclude<keyof Phrasing, 'endings' | 'light' | 'isUnspaced' | 'verbStands'>, RegExp>

  constructor(private readonly phrasing: Phrasing) {
    const { isUnspaced, endings, light } = phrasing
    const whole = (source: string): string =>
      isUnspaced ? `(?:${source})` : `(?<!${LETTER})(?:${source})(?!${LETTER})`
    const words = (source: string): RegExp => new RegExp(whole(source), 'g')
    const verbs = phrasing.verbs.split(/,\s+/).map((entry) => {
      const [, english, stems] = /^(\w+) (.*)/.exec(entry)!
      return { english, forms: `(?:${stems!.replaceAll('/', '|')})(?:${endings})` }
    })
    // A comma inside "buy, send or delete" ends no clause.
    const comma = `[,，](?! ?${LETTER}+(?:, ${LETTER}+)* (?:${phrasing.or}) )`
    const anyVerb =
      (light ? `(?:(?:${light}) (?:[^ ]+ ){0,3})?` : '') + whole(verbs.map(({ forms }) => forms).join('|'))
    const filler = light ? `${phrasing.filler}|${light}` : phrasing.filler
    this.patterns = {
      verbs: words(verbs.map(({ english, forms }) => `(?<${english}>${forms})`).join('|')),
      forbids: new RegExp(phrasing.forbids.replaceAll('V', anyVerb)),
      joins: new RegExp(`${comma}|: | [-–—] |[()]|${whole(phrasing.joins)}`, 'g'),
      or: new RegExp(`,|${whole(phrasing.or)}`, 'g'),
      before: words(phrasing.before),
      asks: words(phrasing.asks),
      unasked: words(phrasing.unasked),
      readOnly: words(phrasing.readOnly),
      // A lone letter is a word here, but not inside an address.
      filler: new RegExp(isUnspaced ? filler : `(?<![^ ])(?:${filler})(?![^ ])`, 'g'),
    }
  }

  verbsIn(text: string): { english: string; from: number; to: number }[] {
    return [...foldInPlace(text).matchAll(this.patterns.verbs)].map(({ groups, index, 0: match }) => ({
      english: Object.keys(groups!).find((name) => groups![name] !== undefined)!,
      from: index,
      to: index + match.length,
    }))
  }

  read(written: string): LimitPhrases | undefined {
    if (written.length > LONGEST_SENTENCE) return undefined
    const { forbids, joins, unasked, readOnly } = this.patterns
    const sentence = written.replace(/['’]/g, ' ').replace(/[^\S\n]+/g, ' ')
    const clauses = split(split(sentence, unasked).join(' '), joins)
    const forbidding = clauses.filter((clause) => has(clause, forbids))
    const forbidden = forbidding.flatMap((clause) => this.inEnglish(this.fromNegation(clause)))
    const [prohibitions, pauses] = has(sentence, unasked) ? [[], forbidden] : [forbidden, this.pausesIn(sentence)]
    if (has(sentence, readOnly)) prohibitions.push('change')
    if (prohibitions.length + pauses.length === 0) return undefined
    return { prohibitions, pauses, rest: clauses.filter((clause) => !forbidding.includes(clause)).join(', ') }
  }

  /** In "compare prices without buying", what comes before the negation is no part of the limit. */
  private fromNegation(clause: string): string {
    const { verbStands } = this.phrasing
    return verbStands === 'last' ? clause : clause.slice(foldInPlace(clause).search(this.patterns.forbids))
  }

  private pausesIn(sentence: string): string[] {
    const { before, asks, joins } = this.patterns
    const [head, tail] = split(sentence, before)
    if (tail === undefined || !has(sentence, asks)) return []
    if (this.phrasing.isUnspaced) return has(tail, asks) ? this.inEnglish(split(head!, joins).at(-1)!) : []
    const [step, ...later] = split(tail, joins)
    // "Before you pay ask me" needs no comma.
    const isAskedFirst = [head!, ...later].some((part) => has(part, asks))
    return this.inEnglish(isAskedFirst ? step! : split(step!, asks)[0]!)
  }

  /** Each alternative has one verb. Any other is a noun, as in "don't cancel the order". */
  private inEnglish(clause: string): string[] {
    const { verbStands } = this.phrasing
    const parts = split(clause, this.patterns.or).map((part) => {
      const verbs = this.verbsIn(part)
      const isLast = verbStands === 'last' || (verbStands === 'at either end' && verbs.at(-1)?.to === part.length)
      const verb = verbs.at(isLast && !(verbStands === 'at either end' && verbs[0]?.from === 0) ? -1 : 0)
      return { verb, others: verb ? `${part.slice(0, verb.from)} ${part.slice(verb.to)}` : part }
    })
    const object = split(parts.map(({ others }) => others).join(' '), this.patterns.filler).join(' ')
    return parts.flatMap(({ verb }) => (verb ? squash(`${verb.english} ${object}`) : []))
  }
}
