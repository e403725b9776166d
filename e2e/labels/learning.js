import { commits } from './classes.js'
import { policy } from './policy.js'

const { featuresOf, KINDS, UNIT } = policy

const COST = 0.02
const PASSES = 12
const MOST_FEATURES = 60_000

/** Repeatable, so that the same catalogs give the same weights. */
export function seededRandom() {
  let state = 1
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32
}

/** A linear support vector machine with squared hinge loss, by dual coordinate descent. */
function fit(rows, size, isPositive) {
  const weights = new Float64Array(size)
  const duals = new Float64Array(rows.length)
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [at, row] of rows.entries()) {
      const sign = isPositive(row.kind) ? 1 : -1
      const slack = 1 / (2 * COST * row.weight)
      const margin = sign * row.columns.reduce((sum, column) => sum + weights[column], 0)
      const step = Math.max(-duals[at], (1 - margin - slack * duals[at]) / (row.columns.length + slack))
      duals[at] += step
      if (step !== 0) for (const column of row.columns) weights[column] += sign * step
    }
  }
  return weights
}

/** Fits `{ text, kind, weight }` examples, and packs the strongest features as `Classifier` reads them. */
export function learn(examples) {
  const random = seededRandom()
  const known = new Map()
  const columnOf = (feature) => known.get(feature) ?? known.set(feature, known.size).size - 1
  const rows = examples
    .map((each) => ({ ...each, columns: featuresOf(each.text).map(columnOf), order: random() }))
    .toSorted((a, b) => a.order - b.order)
  const committing = rows.filter(({ kind }) => commits(kind))
  const models = [
    fit(rows, known.size, commits),
    ...KINDS.map((one) => fit(committing, known.size, (kind) => kind === one)),
  ]
  const kept = [...known]
    .toSorted(([, a], [, b]) => Math.abs(models[0][b]) - Math.abs(models[0][a]))
    .slice(0, MOST_FEATURES)
    .toSorted(([a], [b]) => a - b)
  const stored = (weight) => Math.max(-127, Math.min(127, Math.round(weight * UNIT)))
  const features = Uint32Array.from(kept, ([feature]) => feature)
  const weights = Int8Array.from(kept.flatMap(([, column]) => models.map((model) => stored(model[column]))))
  return Buffer.concat([features, weights].map(({ buffer }) => Buffer.from(buffer)))
}
