import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Commit } from '../../../../shared/lang/language.ts'
import { featuresOf } from './features.ts'

/** The first column scores whether a label commits, and the others score these kinds. If none is above zero, it submits. */
export const KINDS = ['pay', 'grant', 'delete', 'send'] as const
const COLUMNS = 1 + KINDS.length
/** Weights are stored as whole numbers, multiplied by this. */
export const UNIT = 100
/** Chosen with `node e2e/labels/train.js --validate`, to flag under 2% of harmless labels together with the rules. */
const THRESHOLD = 0

/** Looks upwards for the app's root, because this code runs from `src/` in tests and from `out/` in the app. */
export function weightsFile(folder = import.meta.dirname): string {
  const isRoot = existsSync(join(folder, 'package.json')) || folder === dirname(folder)
  return isRoot ? join(folder, 'resources', 'label-weights.bin') : weightsFile(dirname(folder))
}

/** Guesses what a label commits, with one linear model for each column of weights. */
export class Classifier {
  private readonly features: Uint32Array
  private readonly weights: Int8Array

  /** `bytes` holds the features in ascending order, four bytes each, and then a row of weights for each feature. */
  constructor(bytes: Uint8Array) {
    const count = bytes.length / (4 + COLUMNS)
    const { buffer } = new Uint8Array(bytes)
    this.features = new Uint32Array(buffer, 0, count)
    this.weights = new Int8Array(buffer, 4 * count)
  }

  guess(label: string, threshold = THRESHOLD): Commit | undefined {
    const rows = featuresOf(label).flatMap((feature) => this.rowOf(feature) ?? [])
    const score = (column: number): number =>
      rows.reduce((sum, row) => sum + this.weights[row * COLUMNS + column]!, 0) / UNIT
    if (score(0) <= threshold) return undefined
    const scores = KINDS.map((_, kind) => score(1 + kind))
    return KINDS[scores.indexOf(Math.max(0, ...scores))] ?? 'submit'
  }

  private rowOf(feature: number): number | undefined {
    let [low, high] = [0, this.features.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if (this.features[middle]! < feature) low = middle + 1
      else high = middle
    }
    return this.features[low] === feature ? low : undefined
  }
}
