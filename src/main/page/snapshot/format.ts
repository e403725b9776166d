export { inert, quoted } from '../../../shared/results/inert.ts'
export { controlsOf, wordsOf } from '../../../shared/results/lines.ts'
