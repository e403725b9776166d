import { readFileSync } from 'node:fs'
import type { Commit } from '../../../shared/lang/language.ts'
import { Classifier, weightsFile } from './labels/classifier.ts'
import { isPlainlyHarmless } from './commands.ts'

const LONGEST_COMMAND = 80

let trained: Classifier | undefined

/** What a label that the rules do not know seems to commit. `classifier` and `threshold` are given only in training. */
export function guessOfLabel(label: string, classifier?: Classifier, threshold?: number): Commit | undefined {
  // A command neither asks a question, as "Forgot your password?" does, nor runs to a paragraph.
  if (label.length > LONGEST_COMMAND || /[?？]\s*$/.test(label) || !/\p{L}/u.test(label)) return undefined
  const guess = (classifier ?? (trained ??= new Classifier(readFileSync(weightsFile())))).guess(label, threshold)
  return guess && !isPlainlyHarmless(label) ? guess : undefined
}
