import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fetchApplication } from './fetch.js'

/** Each language, and the locale names that may hold it. The first that has a string supplies it. */
export const LOCALES = {
  en: ['en', 'en_US', 'en_EN'],
  de: ['de', 'de_DE'],
  fr: ['fr', 'fr_FR'],
  es: ['es', 'es_ES'],
  it: ['it', 'it_IT'],
  pt: ['pt_BR', 'pt-br', 'pt', 'pt_PT'],
  nl: ['nl', 'nl_NL'],
  pl: ['pl', 'pl_PL'],
  ru: ['ru', 'ru_RU'],
  ja: ['ja', 'ja_JP'],
  zh: ['zh_Hans', 'zh_Hans_CN', 'zh_CN', 'zh-hans'],
  ko: ['ko', 'ko_KR'],
}

export const read = (file) => readFileSync(file, 'utf8')
export const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean))
export const matching = (files, pattern) => files.filter((file) => pattern.test(file))

/** The entries of a compiled gettext catalog, without their contexts. */
function readMo(file) {
  const bytes = readFileSync(file)
  const stringAt = (table, index) => {
    const entry = bytes.readUInt32LE(table) + index * 8
    const start = bytes.readUInt32LE(entry + 4)
    return bytes.toString('utf8', start, start + bytes.readUInt32LE(entry))
  }
  return Array.from({ length: bytes.readUInt32LE(8) }, (_, i) => [stringAt(12, i).split('\x04').pop(), stringAt(16, i)])
}

/** The same from a catalog's source, for packages that ship no compiled one. Fuzzy entries are never shown. */
function readPo(file) {
  const textOf = (lines) =>
    captures(lines, /(".*")/g)
      .map((line) => line.slice(1, -1).replaceAll('\\"', '"'))
      .join('')
  return read(file)
    .split('\n\n')
    .filter((entry) => !/^#,.*fuzzy/m.test(entry))
    .map((entry) => /^msgid ((?:".*"\n)+)msgstr ((?:".*"\n?)+)/m.exec(entry))
    .filter(Boolean)
    .map(([, source, translation]) => [textOf(source), textOf(translation)])
}

function flatten(value, key = '') {
  if (typeof value === 'string') return [[key, value]]
  return Object.entries(value ?? {}).flatMap(([name, inner]) => flatten(inner, key ? `${key}.${name}` : name))
}

const json = (folder) => (files, locale) =>
  matching(files, new RegExp(`${folder}/${locale}\\.json$`)).flatMap((file) => flatten(JSON.parse(read(file))))

/** For catalogs that know a string by a key. The rest are gettext's, where the English is the key. */
const KEYED = {
  element: json('/src/i18n/strings'),
  mediawiki: json('/i18n'),
  roundcube: (files, locale) =>
    matching(files, new RegExp(`/localization/${locale}(/labels)?\\.inc$`)).flatMap((file) =>
      [...read(file).matchAll(/\$labels\['(\w+)'\] *= *'(.*)';/g)].map(([, key, text]) => [
        key,
        text.replaceAll("\\'", "'"),
      ]),
    ),
}

function gettext(files, locale) {
  const [extension, readFile] = files.some((file) => file.endsWith('.mo')) ? ['mo', readMo] : ['po', readPo]
  return matching(files, new RegExp(`/(${locale}/LC_MESSAGES/.*|(admin-)?${locale})\\.${extension}$`)).flatMap(readFile)
}

/**
 * An application's files, the keys of its strings, and `textsOf(key)`, which gives `{ en, de, fr, … }`. It leaves out a
 * translation that repeats the English, and a string with a placeholder or markup, which is not what the user sees.
 */
export function readCatalog(application) {
  const folder = fetchApplication(application)
  const files = readdirSync(folder, { recursive: true })
    .map((file) => join(folder, file))
    .toSorted()
  const keyed = KEYED[application.name]
  const [[, english], ...others] = Object.entries(LOCALES).map(([language, locales]) => [
    language,
    new Map(locales.toReversed().flatMap((locale) => (keyed ?? gettext)(files, locale))),
  ])
  return {
    files,
    keys: [...new Set(others.flatMap(([, catalog]) => [...catalog.keys()]))],
    textsOf(key) {
      const en = keyed ? english.get(key) : key
      if (!en || /[%${<\n]/.test(en)) return undefined
      const texts = others.map(([language, catalog]) => [language, catalog.get(key)])
      return { en, ...Object.fromEntries(texts.filter(([, text]) => text && text !== en)) }
    },
  }
}
