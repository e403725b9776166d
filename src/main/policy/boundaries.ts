import { sitesNamedIn } from './sites.ts'
import { commitOfLabel, normalise, type Commit } from './words.ts'

export interface Rule {
  /** As the user wrote it. */
  phrase: string
  /** The stems of its meaningful words, the verb first. */
  stems: string[]
  /** Set when the verb stands for a whole kind, as "buy" does for every way to pay. */
  commit?: Commit
}

/** The limits that a task's own words set. */
export interface Boundaries {
  forbidden: Rule[]
  pauseAt: Rule[]
  readOnly: boolean
  /** The sites that the user named. An outside agent has none, and names its own. */
  sites?: string[]
}

export const NO_BOUNDARIES: Boundaries = { forbidden: [], pauseAt: [], readOnly: false }

const NEGATION = String.raw`\b(?:don'?t|do not|never|(?:without|avoid)(?= \w+ing\b)|must not|mustn'?t|shouldn'?t|should not)\b`
const PAUSE = String.raw`\b(?:pause|(?<=^|[.,;:!?\n] *|(?:and|but|then|please) )stop|wait(?: for me)?|ask(?: me)?(?: first)?|check with me|confirm with me) (?:on|at|before|when|if)\b`
const CLAUSE = String.raw`\s+(.+?)(?=[.;!?](?:\s|$)|\n|$|,? (?:but|then|just|only|unless)\b|,? and (?:then|tell|report|let|give|list|show)\b|,?\s*(?:and )?(?:${NEGATION}|${PAUSE}))`
const ASKS_FIRST = /\s+without (?:asking|checking with|my|confirm).*/i
const NOT_A_PROHIBITION = /^(forget|worry|hesitate|know|care|mind|need|have|remember|think|stop|ask|see|understand)\b/i
const READ_ONLY = /\bread[- ]only\b|\b(?:change|modify|touch) nothing\b|\bmake no changes\b/i
const CHANGES = new Set(['chang', 'modify', 'touch', 'alter', 'edit'])
const FILLER = new Set(
  'a an the any anything anyone all as it them of to on in my me you your i we is are there s yet ever actually really click clicking press pressing button make making do doing something this that these those see get reach'.split(
    ' ',
  ),
)

/** Enough of a stem for "archiving" to meet "Archive", and "deletion" to meet "Delete". */
export function stem(word: string): string {
  const base = word.length > 4 ? word.replace(/(ations?|ments?|ing|ions?|(?<=[^s])s)$/, '') : word
  return base.replace(/e$/, '').replace(/([^aeioulsd])\1$/, '$1')
}

function toRule(phrase: string): Rule | undefined {
  const words = normalise(phrase)
    .split(' ')
    .filter((word) => word && !FILLER.has(word))
  const stems = words.map(stem)
  const verb = stems[0]
  if (!verb) return undefined
  const commit = verb === 'order' || verb === 'spend' ? 'pay' : (commitOfLabel(verb) ?? commitOfLabel(`${verb}e`))
  // "Don't archive" is about archiving, not about everything that saves.
  return { phrase: phrase.trim(), stems, commit: commit === 'submit' && verb !== 'submit' ? undefined : commit }
}

function clauses(text: string, opening: string): string[] {
  return [...text.matchAll(new RegExp(opening + CLAUSE, 'gi'))].map((match) => match[1]!)
}

function rules(list: string[]): Rule[] {
  return list
    .flatMap((clause) => clause.split(/,\s*(?:(?:or|nor|and)\s+)?|\s+(?:or|nor)\s+/))
    .flatMap((phrase) => toRule(phrase) ?? [])
}

export function readBoundaries(task: string): Boundaries {
  // "Don't send it without asking" is a pause.
  const text = task
    .replaceAll('’', "'")
    .replace(
      new RegExp(`${NEGATION}([^.;!?\\n]{1,120}?)${ASKS_FIRST.source.replace('.*', '[^.;!?\\n]*')}`, 'gi'),
      'pause before$1',
    )
  const forbidden = rules(clauses(text, NEGATION).filter((clause) => !NOT_A_PROHIBITION.test(clause)))
  const isBlanket = ({ stems }: Rule): boolean => stems.length === 1 && CHANGES.has(stems[0]!)
  return {
    forbidden: forbidden.filter((rule) => !isBlanket(rule)),
    pauseAt: rules(clauses(text, PAUSE).map((clause) => clause.split(',')[0]!)),
    readOnly: READ_ONLY.test(text) || forbidden.some(isBlanket),
  }
}

export function describeBoundaries({ forbidden, pauseAt, readOnly, sites = [] }: Boundaries): string[] {
  const limits = [
    ...sites.map((site) => `Site: ${site}`),
    ...(readOnly ? ['Read only'] : []),
    ...forbidden.map(({ phrase }) => `Never: ${phrase}`),
    ...pauseAt.map(({ phrase }) => `Pause at: ${phrase}`),
  ]
  return [...new Set(limits)]
}

/** Adds a limit that the user typed, in a task's words or in a chip's. */
export function withLimit(boundaries: Boundaries, text: string): Boundaries {
  const added = readBoundaries(text.replace(/^(never|pause at):/i, '$1'))
  // "Never open example.com" must not make it a site that the task may use.
  const sites = /^(site:\s*)?\S+$/i.test(text.trim()) ? sitesNamedIn(text.replace(/^site:/i, ''), []) : []
  if (describeBoundaries({ ...added, sites }).length === 0) {
    throw new Error('Write a limit such as "don\'t archive", "pause before sending", "read only" or "example.com".')
  }
  return {
    forbidden: [...boundaries.forbidden, ...added.forbidden],
    pauseAt: [...boundaries.pauseAt, ...added.pauseAt],
    readOnly: boundaries.readOnly || added.readOnly,
    sites: [...(boundaries.sites ?? []), ...sites],
  }
}

/** `limit` is one of `describeBoundaries`. */
export function withoutLimit({ forbidden, pauseAt, readOnly, sites = [] }: Boundaries, limit: string): Boundaries {
  const stays = (part: Partial<Boundaries>): boolean => describeBoundaries({ ...NO_BOUNDARIES, ...part })[0] !== limit
  return {
    forbidden: forbidden.filter((rule) => stays({ forbidden: [rule] })),
    pauseAt: pauseAt.filter((rule) => stays({ pauseAt: [rule] })),
    readOnly: readOnly && stays({ readOnly }),
    sites: sites.filter((site) => stays({ sites: [site] })),
  }
}
