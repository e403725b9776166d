export { holdsWords, indexOfWords, writtenWords } from '../../../shared/text/words.ts'
