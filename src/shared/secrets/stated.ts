// The secrets that a person writes out in a task, an answer or a routine's steps.
import { secretParametersIn } from './addresses.ts'
import { secretSpans } from './find.ts'
import { knownSecret, placesOf } from './known.ts'
import { KEY_WORD, looksGenerated, PASSWORD_WORD } from './names.ts'
import { HIDDEN, withSpansHidden } from './spans.ts'

const PASSWORD = String.raw`(?:${PASSWORD_WORD}|\b(?:pw|cv[cv]|security code)\b|\bpass(?=\s*[:=]))`
const IS = String.raw`\s+(?:is|ist|lautet|est|es|é|è)(?=\s)|[は是는]`
const MARK = String.raw`(?:(?:${IS})?\s*[:：=]|${IS})\s*`
const VALUE = String.raw`(?:"(?<double>[^"]+)"|'(?<single>[^']+)'|[“「\x60](?<curly>[^”」\x60]+)[”」\x60]|(?<bare>[^\s，。、]+?)(?=[.,;)]{0,2}(?:[\s，。、]|$)|です|입니다))`
const SIGN_IN = String.raw`\b(?:(?:log|sign)[ -]?(?:in|on)(?:to)?|credentials|creds)\b`
const FEW_WORDS = String.raw`(?:\s+\S*[^\s.!?]){0,5}?`
const USER = String.raw`[\w.@+-]{1,80}`

const patterns = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, 'gi'))

/** Wordings after which any value is the password. */
const CERTAIN = patterns(
  String.raw`${PASSWORD}${MARK}${VALUE}`,
  String.raw`(?!pin (?:on|at))${PASSWORD}\s+(?:for|of|on|at)${FEW_WORDS}(?:${IS}|:(?=\s))\s*${VALUE}`,
  String.raw`(?:\b(?:with|and|using|use)(?: the)?|,) ${PASSWORD}\s+${VALUE}(?=[.,;)]|$|\s+(?:and|then|to|on|at)\b)`,
  String.raw`\b(?:use|using|with|and) ${VALUE} as (?:the |my |its )?(?:new )?${PASSWORD}`,
  String.raw`\b(?:type|enter|paste) ${VALUE} in(?:to)? (?:the )?["“]?(?:\w+ )?${PASSWORD}`,
  String.raw`\bfill (?:in )?(?:the )?["“]?(?:\w+ )?${PASSWORD}["”]?(?: field)? with ${VALUE}`,
  String.raw`\b(?:change|set|reset|update) (?:\S+ ){0,2}${PASSWORD} to ${VALUE}(?=[.,;)]|$|\s+(?:and|then|on|at)\b)`,
  String.raw`${SIGN_IN}${FEW_WORDS}:?\s+${USER} / ${VALUE}`,
)
/** Wordings that prose has too, as in "password reset". The value must be quoted, or be no plain word. */
const LIKELY = patterns(
  String.raw`${PASSWORD}\s+${VALUE}`,
  String.raw`(?!pin )${PASSWORD}${FEW_WORDS}\s+to\s+${VALUE}`,
  String.raw`${PASSWORD}\s+from\s+${VALUE}`,
  String.raw`(?<!\S)${VALUE} is (?:the|my) ${PASSWORD}`,
  String.raw`${SIGN_IN}${FEW_WORDS}\s+(?:as|with|using) ${USER}(?:[:/]| (?:with|and|using) )${VALUE}`,
  String.raw`\b(?:login|credentials|creds)(?::|\s+(?:is|are))?\s+${USER}[:/]${VALUE}`,
)
/** A key is generated, so the value must look it. */
const KEYS = patterns(
  String.raw`${KEY_WORD}(?:${MARK}|\s+)${VALUE}`,
  String.raw`${KEY_WORD}${FEW_WORDS}(?:${IS}|\s+(?:to|with)|:(?=\s))\s*${VALUE}`,
  String.raw`(?<!\S)${VALUE} (?:as|in|into) (?:the |my )?["“]?(?:\w+ )?${KEY_WORD}`,
)
/** Keys that their issuers mark with a prefix, signed web tokens, and private keys. */
const MARKED_KEY =
  /\b(?:(?:sk|rk)[-_](?=[\w-]{0,60}\d)|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|hf_|npm_|whsec_|AIza|A[KS]IA)[\w-]{16,}|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?<=PRIVATE KEY-----\s{0,4})[\w+/=][\w+/=\s]{20,}[\w+/=]/g
/** What a sentence says about a password, in the place where it might have given it. */
const PROSE =
  /^(the|and|for|this|that|your|what|still|also|from|wrong|right|correct|incorrect|invalid|valid|empty|changed|updated|expired|saved|stored|required|needed|missing|weak|strong|same|different|reset|manager|field|page|policy|protection|login|below|above|something)$/i
const PLACEHOLDER = /^\{.*\}$/
const ADDRESS = /^(https?:|\/)|^[\w.+-]+@[\w-]+(\.[a-z]{2,})+$|^([a-z\d-]+\.)+[a-z]{2,}([/:]|$)/

interface Stated {
  value: string
  isQuoted: boolean
}

function statedBy(wordings: RegExp[], text: string): Stated[] {
  return wordings
    .flatMap((wording) => [...text.matchAll(wording)])
    .map(({ groups: { double, single, curly, bare } = {} }) => ({
      value: double ?? single ?? curly ?? bare!,
      isQuoted: bare === undefined,
    }))
    .filter(({ value }) => /^(.{4,}|\d{3})$/s.test(value) && !PLACEHOLDER.test(value) && !value.includes(HIDDEN))
}

function isPlainWord(value: string): boolean {
  return /^\p{L}[\p{Ll}\p{Lo}-]*[?!:]?$/u.test(value)
}

/** The passwords and keys that a text gives. */
export function secretsIn(whole: string): string[] {
  const parameters = secretParametersIn(whole)
  const text = withSpansHidden(whole, parameters)
  const stated = [
    ...statedBy(CERTAIN, text).filter(({ value, isQuoted }) => isQuoted || !PROSE.test(value)),
    ...statedBy(LIKELY, text).filter(({ value, isQuoted }) => isQuoted || !(isPlainWord(value) || ADDRESS.test(value))),
    ...statedBy(KEYS, text).filter(({ value }) => looksGenerated(value) && !ADDRESS.test(value)),
    ...parameters,
  ]
  return [...new Set([...stated.map(({ value }) => value), ...(text.match(MARKED_KEY) ?? [])])]
}

/** A person's own text without the secrets that it gives, its card numbers, and the `others` that it is known to hold. */
export function withoutSecrets(text: string, others: string[] = []): string {
  const known = [...secretsIn(text), ...others].map(knownSecret)
  const places = known.flatMap((secret) => placesOf(secret, text, '', true))
  return withSpansHidden(text, [...secretSpans(text), ...places])
}
