import type { Question, Reply } from '../../../shared/browser/questions.ts'

export interface Asking<Kind extends Question['kind']> {
  question: Question & { kind: Kind }
  answer: (reply?: Reply) => void
}
