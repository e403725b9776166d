// Finds the format in which a text writes a known day, so that a recorded routine can write other days alike.
import { formatDay, IN_DIGITS, IN_WORDS, OF_MONTHS } from './formats.ts'
import { conventionOf } from '../values/scan.ts'
import { indexOfWords } from '../words.ts'

/** Which of day and month the page writes first, going by a hint such as dd/mm/yyyy or by the dates that it shows. */
export function leadingPart(page: string): 'D' | 'M' | undefined {
  const hint = /(?<![/-])\b(?:(dd)[/-]mm|mm[/-]dd)\b/i.exec(page)
  const dayFirst = hint ? hint[1] !== undefined : conventionOf(page).dayFirst
  return dayFirst === undefined ? undefined : dayFirst ? 'D' : 'M'
}

interface Spelling {
  text: string
  /** This is two formats joined by "or" when day and month are equal and nothing tells which comes first. */
  format: string
}

/** How `text` spells the day, if it does. `reach` says how much of the date must be there. */
export function spellingIn(
  text: string,
  day: Date,
  reach: 'year' | 'day' | 'month',
  page: string,
): Spelling | undefined {
  const formats = [...IN_DIGITS, ...(/\p{L}{3}/u.test(text) && /\d/.test(text) ? IN_WORDS : [])]
  const found = [...formats, ...(reach === 'month' ? OF_MONTHS : [])]
    .filter((format) => reach !== 'year' || format.includes('Y'))
    .map((format) => ({ format, text: formatDay(day, format) }))
    .filter((each) => indexOfWords(text.replace(/(?<=\d)T(?=\d)/g, ' '), each.text) >= 0)
    .toSorted((a, b) => b.text.length - a.text.length)
  const [first] = found
  if (!first) return undefined
  const rival = found.find((each) => each.text === first.text && each.format[0] !== first.format[0])
  if (!rival) return first
  const leading = leadingPart(page)
  return (
    [first, rival].find(({ format }) => format[0] === leading) ?? {
      ...first,
      format: `${first.format} or ${rival.format}`,
    }
  )
}
