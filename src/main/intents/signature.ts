import { z } from 'zod'
import type { Candidate } from '../../shared/candidates.ts'
import { foldWords, mark } from '../../shared/folding.ts'
import { isInDialog, kindOf, labelOf } from './rank-phrase.ts'

const marks = z.array(z.string())

/** What is remembered of an element. Its label is kept as text; all else that a page says is kept as marks. */
export const signatureSchema = z.object({
  selector: z.string(),
  kind: z.string(),
  type: z.string(),
  label: z.string(),
  /** Its ancestors that have a meaning. */
  path: z.string(),
  keys: marks,
  classes: marks,
  href: z.string(),
  row: z.string(),
  inTable: z.boolean(),
  inDialog: z.boolean(),
  heading: z.string(),
  mark: z.string(),
  before: marks,
  after: marks,
  /** Fingerprints of the other elements that its words came close to. None of them can be it later. */
  rivals: marks,
  /** How well its row fitted the words. */
  rowFit: z.number(),
  /** Its words were made for this very element, so an ordinal in them is only a way to point at it. */
  pinned: z.boolean(),
})

export type Signature = z.infer<typeof signatureSchema>
export type Traits = Omit<Signature, 'selector' | 'rivals' | 'rowFit' | 'pinned'>

export function traitsOf(candidate: Candidate): Traits {
  return {
    kind: kindOf(candidate),
    type: candidate.type,
    label: labelOf(candidate),
    path: candidate.path.slice(-12).join('>'),
    keys: candidate.ownKeys.map(mark),
    classes: candidate.classes.map(mark),
    href: mark(candidate.href),
    row: mark(candidate.row.join('|')),
    inTable: candidate.inTable,
    inDialog: isInDialog(candidate),
    heading: mark(foldWords(candidate.headings[0] ?? '')),
    mark: candidate.mark,
    before: candidate.before,
    after: candidate.after,
  }
}

/** What tells an element from its namesakes, and lasts through a redesign. */
export function fingerprint({ label, heading, href, row, inTable, kind }: Traits): string {
  return mark([kind, label, heading, href, inTable ? row : ''].join('|'))
}

export function isUnchanged(signature: Signature, candidate: Candidate): boolean {
  return Object.entries(traitsOf(candidate)).every(
    ([name, value]) => String(signature[name as keyof Traits]) === String(value),
  )
}
