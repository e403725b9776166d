// An address or a version, such as ada@163.com or react@19.1, cannot be taken for a ref.
const REF_LOOKALIKE = /(?<![\w.])@(?=v?\d)|@(?=v?\d)(?![\w-]+\.\w)/g
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g

/** Page text on one line, without the characters that a person cannot see. */
export function printable(text: string): string {
  return text.toWellFormed().replace(INVISIBLE, '').replace(UNPRINTABLE, ' ')
}

/** Page text as it may be shown: on one line, and unable to pass for a ref. */
export function inert(text: string): string {
  return printable(text).replace(REF_LOOKALIKE, '＠')
}

export function quoted(text: string): string {
  return inert(JSON.stringify(text.toWellFormed()))
}
