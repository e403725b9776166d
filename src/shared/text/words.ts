const ASCII = /^\p{ASCII}*$/u
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}'
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu')
// "C++" is not "C#", nor "1.5" "15".
const BETWEEN_WORDS = /(?:(?<![\p{L}+])[+#]|(?<!\d)[.,]|[.,](?!\d)|[^\p{L}\p{N}\p{M}+#.,])+/gu

/** Also without invisible characters, such as the one that follows an emoji. */
function withoutAccents(text: string): string {
  if (ASCII.test(text)) return text
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\ufe0e\ufe0f\p{Cf}]/gu, '')
    .normalize('NFC')
}

/** The form in which labels are compared, where "don't" is one word. */
export function bare(text: string): string {
  return withoutAccents(text).replace(/['’]/g, '')
}

/** A label's words in lower case, without accents or punctuation, and with one space between them. */
export function foldWords(text: string): string {
  return bare(text).toLowerCase().replaceAll('ı', 'i').replace(BETWEEN_WORDS, ' ').trim()
}

/** The words that a running text is searched by. In a script that has no spaces, each character is one. */
export function wordsIn(text: string): string[] {
  const plain = withoutAccents(text).toLowerCase()
  return plain.match(ASCII.test(plain) ? /[a-z\d]+/g : WORD) ?? []
}

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return hash >>> 0
}

/** A short stand-in for a text, which tells whether it is the same later without keeping it. */
export function mark(text: string | undefined): string {
  return text ? hashOf(text).toString(36) : ''
}
