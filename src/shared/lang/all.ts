import type { Language } from './language.ts'
import { chinese } from './languages/chinese.ts'
import { dutch } from './languages/dutch.ts'
import { english } from './languages/english.ts'
import { french } from './languages/french.ts'
import { german } from './languages/german.ts'
import { italian } from './languages/italian.ts'
import { japanese } from './languages/japanese.ts'
import { korean } from './languages/korean.ts'
import { polish } from './languages/polish.ts'
import { portuguese } from './languages/portuguese.ts'
import { russian } from './languages/russian.ts'
import { spanish } from './languages/spanish.ts'
import { swedish } from './languages/swedish.ts'
import { turkish } from './languages/turkish.ts'

export const OTHER_THAN_ENGLISH: Language[] = [
  german,
  dutch,
  french,
  spanish,
  portuguese,
  italian,
  polish,
  russian,
  japanese,
  chinese,
  korean,
  swedish,
  turkish,
]

/** A page's declared language is often wrong and can lie, so every label is read in all of them. */
export const LANGUAGES: Omit<Language, 'limits'>[] = [english, ...OTHER_THAN_ENGLISH]
