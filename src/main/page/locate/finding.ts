export type { Finding } from '../../../shared/results/items.ts'
