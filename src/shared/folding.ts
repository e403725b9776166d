const PLAIN = /^[\w ]*$/
// "C++" is not "C#", nor "1.5" "15".
const BETWEEN_WORDS = /(?:(?<![\p{L}+])[+#]|(?<!\d)[.,]|[.,](?!\d)|[^\p{L}\p{N}\p{M}+#.,])+/gu

/** A text's words in lower case, without accents or punctuation, and with one space between them. */
export function foldWords(text: string): string {
  const bare = PLAIN.test(text)
    ? text
    : text
        .normalize('NFKD')
        .replace(/[\u0300-\u036f\ufe0f\p{Cf}'’]/gu, '')
        .normalize('NFC')
  return bare.toLowerCase().replaceAll('ı', 'i').replace(BETWEEN_WORDS, ' ').trim()
}

/** A short stand-in for a text, which tells whether it is the same later without keeping it. */
export function mark(text: string | undefined): string {
  if (!text) return ''
  let hash = 0x811c9dc5
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return (hash >>> 0).toString(36)
}
