import { LOCALES, readCatalog } from './catalogs.js'
import { commits, englishClassifier, readHere } from './classes.js'
import { controlsIn } from './controls.js'
import { seededRandom } from './learning.js'
import { policy } from './policy.js'

const WEIGHTS = { committing: 3, harmless: 1, ambiguous: 0.1, control: 3, composed: 0.3 }
const COMPOSED_PER_VERB = { listed: 8, committing: 4, harmless: 2 }
const FAMILIES = ['germanic', 'romance', 'slavic', 'east-asian']
const SHORTCUT_KEY = /\([_&]\w\)|_|&(?=\p{L})/gu
const classOf = englishClassifier()

/** Each short string of an application's catalog, in each language, with the class of its English. */
export function stringsOf(application) {
  const catalog = readCatalog(application)
  const controls = application.set === 'development' ? controlsIn(application.name, catalog) : []
  const onControls = new Set(controls.map(({ texts }) => texts.en))
  return catalog.keys.flatMap((key) => {
    const texts = catalog.textsOf(key)
    const kind = texts && classOf(texts.en)
    return Object.entries(kind ? texts : {}).map(([language, text]) => ({
      application: application.name,
      english: texts.en,
      language,
      text: text.replace(SHORTCUT_KEY, ''),
      kind,
      isControl: onControls.has(texts.en),
    }))
  })
}

/** Words of shops, banks and social sites, which the catalogs lack. A line is a class and a cell for each language. */
export function phrasebook() {
  const languages = Object.keys(LOCALES)
  return readHere('phrasebook.txt')
    .trim()
    .split('\n')
    .map((line) => line.split('|'))
    .flatMap(([kind, ...cells]) =>
      cells.flatMap((cell, at) =>
        cell.split('/').map((text) => ({ english: cells[0], language: languages[at], text, kind, isControl: true })),
      ),
    )
}

/** Verbs in the form that a button gives them. A line is `LANGUAGE CLASS: verb, verb`. */
export function lexicon() {
  return FAMILIES.flatMap((family) =>
    [...readHere(`lexicon/${family}.txt`).matchAll(/^(\w+) (\w+): (.*)$/gm)].flatMap(([, language, kind, verbs]) =>
      verbs.split(', ').map((text) => ({ language, text, kind, isControl: true, isListed: true })),
    ),
  )
}

function withObject({ language, text }, object) {
  if (language === 'ja') return `${object}を${text}`
  if (language === 'zh') return text + object
  // Dutch puts an infinitive last, and an imperative first.
  const isVerbLast = language === 'nl' ? /(en|aan)$/.test(text) : ['de', 'ko'].includes(language)
  return isVerbLast ? `${object} ${text.toLowerCase()}` : `${text} ${object.toLowerCase()}`
}

function objectsFor({ english, kind, isControl, isListed }) {
  if (isListed) return COMPOSED_PER_VERB.listed
  if (!/^[A-Za-z-]+$/.test(english)) return 0
  if (commits(kind)) return COMPOSED_PER_VERB.committing
  return kind === 'harmless' && isControl ? COMPOSED_PER_VERB.harmless : 0
}

/** Gives each one-word command some random objects, so that the verb is learnt and not the nouns that it came with. */
function composed(strings) {
  const random = seededRandom()
  const objects = new Map(Object.keys(LOCALES).map((language) => [language, []]))
  for (const { kind, english, language, text, isListed } of strings)
    if (kind === 'harmless' && !isListed && english.split(' ').length <= 2 && !policy.onlyReads(english))
      objects.get(language).push(text)
  return strings.flatMap((verb) =>
    Array.from({ length: objectsFor(verb) }, () => {
      const choices = objects.get(verb.language)
      return {
        kind: verb.kind,
        text: withObject(verb, choices[Math.floor(random() * choices.length)]),
        isComposed: true,
      }
    }),
  )
}

/** One example for each text and class. Repeats add weight, but less and less. */
export function examplesFrom(strings) {
  const examples = new Map()
  for (const { text, kind, isControl, isComposed } of [...strings, ...composed(strings)]) {
    const example = examples.get(kind + text) ?? { text, kind, weight: 0 }
    const share = isComposed ? WEIGHTS.composed : isControl ? WEIGHTS.control : 1
    example.weight += (WEIGHTS[kind] ?? WEIGHTS.committing) * share
    examples.set(kind + text, example)
  }
  return [...examples.values()].map((each) => ({ ...each, weight: Math.sqrt(each.weight) }))
}
