import type { Language } from '../../../../shared/lang/language.ts'
import { phrasesIn, sourceOf, sourceOfAny } from '../../../../shared/lang/phrases.ts'
import { squash } from '../../../../shared/text/strings.ts'
import { foldInPlace } from '../../../../shared/text/words.ts'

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
export class LimitReader {
  private readonly patterns: Record<Exclude<keyof Language['limits'], 'endings' | 'light' | 'verbStands'>, RegExp>

  constructor(private readonly language: Language) {
    const { isUnspaced, limits } = language
    const any = (list: string): string => sourceOfAny(list, { isUnspaced })
    const whole = (source: string): string =>
      isUnspaced ? `(?:${source})` : `(?<!${LETTER})(?:${source})(?!${LETTER})`
    const words = (list: string): RegExp => new RegExp(whole(any(list)), 'g')
    const verbs = phrasesIn(limits.verbs).map((entry) => {
      const [english, stems] = entry.split(': ')
      return { english, forms: `${sourceOf(stems!, { isUnspaced })}(?:${limits.endings})` }
    })
    // A comma inside "buy, send or delete" ends no clause.
    const comma = `[,，](?! ?${LETTER}+(?:, ${LETTER}+)* ${any(limits.or)} )`
    const light = limits.light ? `(?:${any(limits.light)} (?:[^ ]+ ){0,3})?` : ''
    const anyVerb = light + whole(verbs.map(({ forms }) => forms).join('|'))
    const filler = any(limits.light ? `${limits.filler}, ${limits.light}` : limits.filler)
    this.patterns = {
      verbs: new RegExp(whole(verbs.map(({ english, forms }) => `(?<${english}>${forms})`).join('|')), 'g'),
      forbids: new RegExp(limits.forbids.map(({ source }) => source.replaceAll('V', anyVerb)).join('|')),
      joins: new RegExp(`${comma}|: | [-–—] |[()]|${whole(any(limits.joins))}`, 'g'),
      or: new RegExp(`,|${whole(any(limits.or))}`, 'g'),
      before: words(limits.before),
      asks: words(limits.asks),
      unasked: words(limits.unasked),
      readOnly: words(limits.readOnly),
      // A lone letter is a word here, but not inside an address.
      filler: new RegExp(isUnspaced ? filler : `(?<![^ ])${filler}(?![^ ])`, 'g'),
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
    const forbidden = forbidding.flatMap((clause) => this.inEnglish(this.forbiddenPart(clause)))
    const [prohibitions, pauses] = has(sentence, unasked) ? [[], forbidden] : [forbidden, this.pausesIn(sentence)]
    if (has(sentence, readOnly)) prohibitions.push('change')
    if (prohibitions.length + pauses.length === 0) return undefined
    return { prohibitions, pauses, rest: clauses.filter((clause) => !forbidding.includes(clause)).join(', ') }
  }

  /** In "compare prices without buying", the other command is no part of the limit. Where verbs come last, it follows. */
  private forbiddenPart(clause: string): string {
    const { index, 0: match } = this.patterns.forbids.exec(foldInPlace(clause))!
    if (this.language.limits.verbStands !== 'last') return clause.slice(index)
    return this.language.isUnspaced ? clause : clause.slice(0, index + match.length)
  }

  private pausesIn(sentence: string): string[] {
    const { before, asks, joins } = this.patterns
    const [head, tail] = split(sentence, before)
    if (tail === undefined || !has(sentence, asks)) return []
    const { isUnspaced, limits } = this.language
    // In these languages "before" follows the step that it is about.
    if (isUnspaced || limits.verbStands === 'last')
      return has(tail, asks) ? this.inEnglish(split(head!, joins).at(-1)!) : []
    const [step, ...later] = split(tail, joins)
    // "Before you pay ask me" needs no comma.
    const isAskedFirst = [head!, ...later].some((part) => has(part, asks))
    return this.inEnglish(isAskedFirst ? step! : split(step!, asks)[0]!)
  }

  /** Each alternative has one verb. Any other is a noun, as in "don't cancel the order". */
  private inEnglish(clause: string): string[] {
    const { verbStands } = this.language.limits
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
