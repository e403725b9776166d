export { phraseOf } from '../../../shared/text/words.ts'
