import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** Each language, and the locale names that may hold it. The first that has a string supplies it. */
export const LOCALES = {
  en: [],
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

const read = (file) => readFileSync(file, 'utf8')
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean))
const matching = (files, pattern) => files.filter((file) => pattern.test(file))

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

const CONTROL = /<(button|a)\b(?:\{%.*?%\}|[^>])*>(.*?)<\/\1>|\{% element button.*?%\}(.*?)\{% endelement/gs
const SUBMIT_VALUE = /<input\b(?=[^>]*type="submit")[^>]*value=(["']\{[%{].*?[%}]\})/gs
const TRANSLATED =
  /(?:\{%-? *trans(?:late)? +|\b_\( *)(?:"([^"]+)"|'([^']+)')|\{%-? *trans *-?%\}\s*([^{]+?)\s*\{%-? *endtrans/g

/** Django and Jinja applications: the translated text inside a template's buttons and links. */
function gettext(files) {
  const contents = matching(files, /\/templates\/.*\.html$/)
    .map(read)
    .flatMap((html) => [
      ...[...html.matchAll(CONTROL)].map((match) => (match[2] ?? match[3]).replace(/<[^>]*>/g, '')),
      ...captures(html, SUBMIT_VALUE),
    ])
  const [extension, readCatalog] = files.some((file) => file.endsWith('.mo')) ? ['mo', readMo] : ['po', readPo]
  const keys = contents.flatMap((content) => captures(content, TRANSLATED))
  return {
    keys,
    english: new Map(keys.map((key) => [key, key])),
    entriesOf: (locale) =>
      matching(files, new RegExp(`/${locale}/LC_MESSAGES/.*\\.${extension}$`)).flatMap(readCatalog),
  }
}

/** Roundcube: the labels of the skin's buttons. */
function roundcube(files) {
  const entriesOf = (locale) =>
    matching(files, new RegExp(`/localization/${locale}(/labels)?\\.inc$`)).flatMap((file) =>
      [...read(file).matchAll(/\$labels\['(\w+)'\] *= *'(.*)';/g)].map(([, key, text]) => [
        key,
        text.replaceAll("\\'", "'"),
      ]),
    )
  const keys = matching(files, /\/elastic\/templates\/.*\.html$/)
    .flatMap((file) => captures(read(file), /(<roundcube:button[^>]*>)/g))
    .flatMap((button) => captures(button, /\b(?:label|title)="(?:\w+\.)?(\w+)"/g))
  return { keys, english: new Map(entriesOf('en_US')), entriesOf }
}

/** MediaWiki: the messages whose keys name them as buttons. */
function mediawiki(files) {
  const entriesOf = (locale) =>
    matching(files, new RegExp(`/languages/i18n/${locale}\\.json$`)).flatMap((file) =>
      Object.entries(JSON.parse(read(file))),
    )
  const english = new Map(entriesOf('en'))
  const isButton = (key) => /(submit|button|btn)(-|$)/.test(key) && !/tooltip|accesskey|title|help/.test(key)
  return { keys: [...english.keys()].filter(isButton), english, entriesOf }
}

const READERS = { roundcube, mediawiki }

/** An application's control labels, one for each distinct English text: `{ en, de, fr, … }`. */
export function readControls(name, folder) {
  const files = readdirSync(folder, { recursive: true })
    .map((file) => join(folder, file))
    .toSorted()
  const { keys, english, entriesOf } = (READERS[name] ?? gettext)(files)
  const catalogs = Object.entries(LOCALES).map(([language, locales]) => [
    language,
    language === 'en' ? english : new Map(locales.toReversed().flatMap(entriesOf)),
  ])
  const controls = new Map()
  for (const key of keys) {
    const en = english.get(key)
    // A text with a placeholder or markup is not what the user sees.
    if (!en || /[%${<\n]/.test(en) || controls.has(en)) continue
    const texts = catalogs.map(([language, catalog]) => [language, catalog.get(key)])
    controls.set(en, Object.fromEntries(texts.filter(([language, text]) => text && (language === 'en' || text !== en))))
  }
  return [...controls.values()]
}
