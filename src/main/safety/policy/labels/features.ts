import { hashOf } from '../../../../shared/text/hash.ts'
import { plainWords } from '../../../../shared/text/words.ts'

const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/u

function* pieces(text: string, length: number): Generator<string> {
  for (let at = 0; at + length <= text.length; at++) yield text.slice(at, at + length)
}

/** In Chinese, Japanese and Korean a character is most of a word, and the verb stands at one end of the label. */
function* featuresOfUnspaced(words: string[]): Generator<string> {
  const text = `<${words.join('')}>`
  for (const length of [1, 2, 3, 4]) yield* pieces(text, length)
  for (const length of [4, 5]) yield* [`start ${text.slice(0, length + 1)}`, `end ${text.slice(-length - 1)}`]
  yield `size ${Math.min(text.length, 10)}`
}

/** A command has its verb first or last, and its ending tells it from a noun or a participle. */
function* featuresOfWords(words: string[]): Generator<string> {
  for (const [index, word] of words.entries()) {
    const places = [index === 0 && 'first', index === words.length - 1 && 'last'].filter(Boolean)
    yield* [word, `${words[index - 1] ?? '<'} ${word}`, `stem ${word.slice(0, 5)}`]
    for (const place of places) {
      yield `${place} is ${word}`
      for (const length of [3, 4, 5, 6, 8]) yield `${place} opens ${word.slice(0, length)}`
      for (const length of [1, 2, 3, 4, 6, 8]) yield `${place} ends ${word.slice(-length)}`
      yield* pieces(word, 4)
    }
  }
  yield `words ${Math.min(words.length, 5)}`
}

function hash(feature: string): number {
  const value = hashOf(feature)
  return (value ^ (value >>> 15)) >>> 0
}

/** The hashed features of a label. A change here needs the weights trained again. */
export function featuresOf(label: string): number[] {
  const text = plainWords(label)
  const words = text.split(' ')
  const features = UNSPACED.test(text) ? featuresOfUnspaced(words) : featuresOfWords(words)
  // German writes its nouns with a capital.
  const casing = `${/ \p{Ll}\S*$/u.test(label) ? 'small' : 'capital'} ${text.slice(-2)}`
  return [...new Set(['bias', `whole ${text}`, casing, ...features])].map(hash)
}
