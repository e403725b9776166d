// Compiles the notation that language.ts describes.

import { foldLabel } from '../text/words.ts'

/** What a phrase's notation depends on. */
export interface Spelling {
  isUnspaced?: true
  endings?: string
}

const LOOKAROUND = /\(\?<?[=!](?:[^()]|\([^()]*\))*\)/g
const TOKEN = new RegExp(`${LOOKAROUND.source}| … | …$|(?<=^| )\\*(?= |$)|[ ()/*-]|[^ ()/*-]+`, 'g')

export function phrasesIn(list: string): string[] {
  return list.split(/,\s+/)
}

/** The source of a regular expression that finds the phrase in folded text. The caller adds word boundaries. */
export function sourceOf(phrase: string, { isUnspaced, endings = '' }: Spelling): string {
  const [, start, body, end] = /^(\^?)(.*?)(\$?)$/.exec(phrase)!
  const space = isUnspaced ? ' ?' : '[ -]'
  const signs: Record<string, string> = {
    ' ': `)${space}(?:`,
    ' … ': `)${space}${isUnspaced ? '.{0,12} ?' : '(?:[^ ]+ ){0,4}'}(?:`,
    ' …': ')(?:[^.]*',
    '(': '(?:',
    ')': ')?',
    '/': '|',
    '-': `(?:${foldLabel(endings)})`,
    '*': '[^ ,]*',
  }
  const source = body!.replace(TOKEN, (token, at: number) => {
    // With no spaces to anchor it, a repeat would take quadratic time on a long text.
    if (token === '*' && (body![at - 1] ?? ' ') === ' ') return isUnspaced ? '[^ ]' : '[^ ]+'
    return Object.hasOwn(signs, token) ? signs[token]! : token.startsWith('(?') ? token : foldLabel(token)
  })
  return `${start}(?:${source})${end}`
}

/** As `sourceOf`, for any phrase of a list. */
export function sourceOfAny(list: string, spelling: Spelling): string {
  const sources = phrasesIn(list).map((phrase) => sourceOf(phrase, spelling))
  return `(?:${sources.join('|')})`
}

/** A folded text can match the phrase only if it holds one of these, which is far quicker to test. */
export function cluesTo(phrase: string): string[] {
  const longest = (texts: string[]): string => texts.reduce((a, b) => (b.length > a.length ? b : a))
  const words = phrase.replace(LOOKAROUND, '').split(' ')
  const first = words.find((word) => /\p{L}/u.test(word)) ?? ''
  const forms = foldLabel(first.replace(/\([^)]*\)|[$^*]/g, '-')).split('/')
  return forms.map((form) => longest(form.split('-')))
}
