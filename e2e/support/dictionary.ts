import { createHash } from 'node:crypto'

const HEADER_BYTES = 32
const AFFIX_HEADER_BYTES = 16

function numbers(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer)
}

/** A dictionary in Chromium's BDIC format that knows one word, and suggests its letters. */
export function dictionaryOf(word: string): Buffer {
  // Affix groups, affix rules, replacements and other commands. Each list ends with an empty string.
  const lists = ['AF 0\0\0', '\0\0', '\0\0', `TRY ${word}\0\0`]
  const offsets = lists.map((_, at) => HEADER_BYTES + AFFIX_HEADER_BYTES + lists.slice(0, at).join('').length)
  const affixes = Buffer.concat([numbers(...offsets), Buffer.from(lists.join(''))])
  const leaf = Buffer.from(`\x40\0${word}\0`)
  const digest = createHash('md5').update(affixes).update(leaf).digest()
  const header = [Buffer.from('BDic'), numbers(2, HEADER_BYTES, HEADER_BYTES + affixes.length), digest]
  return Buffer.concat([...header, affixes, leaf])
}
