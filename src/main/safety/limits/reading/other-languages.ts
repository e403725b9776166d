import { OTHER_THAN_ENGLISH } from '../../../../shared/lang/all.ts'
import { LimitReader, type LimitPhrases } from './limit-reader.ts'

const SENTENCE = /(?:[^.!?;\n。！？；]|[.!?;](?=[^\s.!?;]))+/g
/** The verbs that are looked for on labels. The gate knows paying, sending and deleting anyway, and other stems are too short. */
const ON_LABELS = new Set(['archive', 'download', 'export', 'upload', 'save', 'mark', 'reply', 'share', 'confirm'])

let compiled: LimitReader[] | undefined
const readers = (): LimitReader[] => (compiled ??= OTHER_THAN_ENGLISH.map((language) => new LimitReader(language)))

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

/** Lower for a reading with more limits, and with fewer words in each that were not understood. */
function leftOver({ prohibitions, pauses }: LimitPhrases): number {
  const limits = [...prohibitions, ...pauses]
  return limits.join(' ').split(' ').length / limits.length - limits.length
}

/** The English for the verbs on a control, so that "don't archive" holds for "Archivieren". */
export function englishVerbsIn(label: string): string[] {
  const verbs = readers().flatMap((reader) => reader.verbsIn(label))
  return verbs.map(({ english }) => english).filter((verb) => ON_LABELS.has(verb))
}
