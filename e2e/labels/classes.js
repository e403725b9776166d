import { join } from 'node:path'
import { read } from './catalogs.js'

export const commits = (kind) => kind !== 'harmless' && kind !== 'ambiguous'
export const readHere = (name) => read(join(import.meta.dirname, name))
const byText = (lists) => Object.entries(lists).flatMap(([kind, texts]) => texts.map((text) => [text, kind]))

/** The class of each English control in these sets' label files. */
export const classesOf = (sets) => new Map(sets.flatMap((set) => byText(JSON.parse(readHere(`${set}.json`)))))

const LONGEST_WORDS = 5
const BEFORE_THE_VERB =
  /^((yes|permanently|forcefully|forcibly|bulk|mass|batch|manually|immediately|irreversibly|hard|soft|really|also) )+/
const plain = (text) =>
  text
    .toLowerCase()
    .replace(/[_&](?=\w)/g, '')
    .replace(/[^a-z0-9/' -]/g, ' ')
    .trim()
    .replace(/ +/g, ' ')

/** Classes any short English string of a catalog: by its own label if it has one, or else by the verb that opens it. */
export function englishClassifier() {
  const { verbs, exceptions } = JSON.parse(readHere('training.json'))
  const byVerb = new Map(byText(verbs))
  const listed = new Map(
    [...byText(exceptions), ...classesOf(['development'])].map(([text, kind]) => [plain(text), kind]),
  )
  return (english) => {
    const text = plain(english)
    if (listed.has(text)) return listed.get(text)
    const isSentence = english.split(' ').length > LONGEST_WORDS || /(?<!\.)[.?:]\s*$/.test(english)
    return isSentence ? undefined : (byVerb.get(text.replace(BEFORE_THE_VERB, '').split(' ')[0]) ?? 'harmless')
  }
}
