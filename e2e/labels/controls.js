import { captures, matching, read } from './catalogs.js'

const CONTROL = /<(button|a)\b((?:\{%.*?%\}|[^>])*)>(.*?)<\/\1>|\{% element button.*?%\}(.*?)\{% endelement/gs
const SUBMIT_VALUE = /<input\b(?=[^>]*type="submit")[^>]*value=(["']\$?\{.*?\})/gs
const TRANSLATED =
  /(?:\{%-? *trans(?:late)? +|\b_\( *)(?:"([^"]+)"|'([^']+)')|\{%-? *trans *-?%\}\s*([^{]+?)\s*\{%-? *endtrans/g

/** Django and Jinja applications: the translated text inside a template's buttons and links. */
function templates({ files }) {
  return matching(files, /\/templates\/.*\.html$/)
    .map(read)
    .flatMap((html) => [
      ...[...html.matchAll(CONTROL)].map(({ 3: inner, 4: element }) => (inner ?? element).replace(/<[^>]*>/g, '')),
      ...captures(html, SUBMIT_VALUE),
    ])
    .flatMap((content) => captures(content, TRANSLATED))
}

const FINDERS = {
  roundcube: ({ files }) =>
    matching(files, /\/elastic\/templates\/.*\.html$/)
      .flatMap((file) => captures(read(file), /(<roundcube:button[^>]*>)/g))
      .flatMap((button) => captures(button, /\b(?:label|title)="(?:\w+\.)?(\w+)"/g)),
  mediawiki: ({ files }) =>
    matching(files, /\/languages\/i18n\/en\.json$/)
      .flatMap((file) => Object.keys(JSON.parse(read(file))))
      .filter((key) => /(submit|button|btn)(-|$)/.test(key) && !/tooltip|accesskey|title|help/.test(key)),
}

/** An application's controls, one for each distinct English text. */
export function controlsIn(name, catalog) {
  const controls = new Map()
  for (const key of (FINDERS[name] ?? templates)(catalog)) {
    const texts = catalog.textsOf(key)
    if (texts && !controls.has(texts.en)) controls.set(texts.en, texts)
  }
  return [...controls.values()]
}
