import { z } from 'zod'
import { labelOf, type Candidate } from '../../../../shared/page/candidates.ts'
import { mark } from '../../../../shared/text/hash.ts'
import { foldWords } from '../../../../shared/text/words.ts'
import { isInDialog, kindOf } from '../rank/rank-phrase.ts'

const marks = z.array(z.string())

/** What is remembered of an element. Its label is kept as text; all else that a page says is kept as marks. */
export const signatureSchema = z.object({
  selector: z.string(),
  kind: z.string(),
  type: z.string(),
  label: z.string(),
  /** Its label is only a guess from its icon's class. */
  isNameless: z.boolean(),
  /** Its ancestors that have a meaning. */
  path: z.string(),
  keys: marks,
  classes: marks,
  href: z.string(),
  row: z.string(),
  inTable: z.boolean(),
  inDialog: z.boolean(),
  heading: z.string(),
  block: z.string(),
  mark: z.string(),
  before: marks,
  after: marks,
  /** Fingerprints of the other elements that its words came close to. None of them can be it later. */
  rivals: marks,
  /** How many had its fingerprint, and how many of those its block too, itself included. */
  twins: z.tuple([z.number(), z.number()]),
  /** How well its row fitted the words. */
  rowFit: z.number(),
  /** Its words were made for this very element, so an ordinal in them is only a way to point at it. */
  pinned: z.boolean(),
})

export type Signature = z.infer<typeof signatureSchema>
export type Traits = Omit<Signature, 'selector' | 'rivals' | 'twins' | 'rowFit' | 'pinned'>

export function traitsOf(candidate: Candidate): Traits {
  return {
    kind: kindOf(candidate),
    type: candidate.type,
    label: labelOf(candidate),
    isNameless: !candidate.name && candidate.aliases.length === 0,
    path: candidate.path.slice(-12).join('>'),
    keys: candidate.ownKeys.map(mark),
    classes: candidate.classes.map(mark),
    href: mark(candidate.href),
    row: mark(candidate.row.join('|')),
    inTable: candidate.inTable,
    inDialog: isInDialog(candidate),
    heading: mark(foldWords(candidate.headings[0] ?? '')),
    block: candidate.block,
    mark: candidate.mark,
    before: candidate.before,
    after: candidate.after,
  }
}

/** What tells an element from its namesakes, and lasts through a redesign. */
export function fingerprint({ label, isNameless, mark: drawing, heading, href, row, inTable, kind }: Traits): string {
  return mark([kind, isNameless ? drawing : foldWords(label) || label, heading, href, inTable ? row : ''].join('|'))
}

/** The candidates that share the fingerprint, and then those among them whose surrounding block is the same too. */
export function twinsOf<Item extends Candidate>(traits: Traits, all: Item[]): [Item[], Item[]] {
  const own = fingerprint(traits)
  const twins = all.filter((each) => fingerprint(traitsOf(each)) === own)
  return [twins, twins.filter(({ block }) => block === traits.block)]
}

export function isUnchanged(signature: Signature, candidate: Candidate): boolean {
  return Object.entries(traitsOf(candidate)).every(
    ([name, value]) => String(signature[name as keyof Traits]) === String(value),
  )
}
