import { chinese, japanese, korean } from './east-asian.ts'
import { dutch, german } from './germanic.ts'
import { Reader, type LimitPhrases } from './reader.ts'
import { french, italian, portuguese, spanish } from './romance.ts'
import { polish, russian } from './slavic.ts'

const PHRASINGS = [german, dutch, french, spanish, portuguese, italian, polish, russian, japanese, chinese, korean]
const SENTENCE = /(?:[^.!?;\n。！？；]|[.!?;](?=[^\s.!?;]))+/g
/** Paying, sending and deleting are known on a page by their kind, and the rest are too short to be safe across languages. */
const ON_LABELS = new Set(['archive', 'download', 'export', 'upload', 'save', 'mark', 'reply', 'share', 'confirm'])

let compiled: Reader[] | undefined
const readers = (): Reader[] => (compiled ??= PHRASINGS.map((phrasing) => new Reader(phrasing)))

/** The limits that a task sets in languages other than English, each put into English. */
export function foreignLimitsIn(task: string): LimitPhrases {
  const found: LimitPhrases[] = []
  const rest = task.replace(SENTENCE, (sentence) => {
    const readings = readers().flatMap((reader) => reader.read(sentence.trim()) ?? [])
    // Spanish and Portuguese, or German and Dutch, may both read it. The one that leaves fewer words over understood it.
    const [best] = readings.toSorted((a, b) => leftOver(a) - leftOver(b))
    if (best) found.push(best)
    return best ? ` ${best.rest}` : sentence
  })
  return {
    prohibitions: found.flatMap((each) => each.prohibitions),
    pauses: found.flatMap((each) => each.pauses),
    rest,
  }
}

function leftOver({ prohibitions, pauses }: LimitPhrases): number {
  const limits = [...prohibitions, ...pauses]
  return limits.join(' ').split(' ').length / limits.length - limits.length
}

/** The English for the verbs on a control, so that "don't archive" holds for "Archivieren". */
export function englishVerbsIn(label: string): string[] {
  const verbs = readers().flatMap((reader) => reader.verbsIn(label))
  return verbs.map(({ english }) => english).filter((verb) => ON_LABELS.has(verb))
}
