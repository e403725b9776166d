import { captures, matching, read } from './catalogs.js'

const CONTROL = /<(button|a)\b((?:\{%.*?%\}|[^>])*)>(.*?)<\/\1>|\{% element button.*?%\}(.*?)\{% endelement/gs
const SUBMIT_VALUE = /<input\b(?=[^>]*type="submit")[^>]*value=(["']\$?\{.*?\})/gs
const TRANSLATED =
  /(?:\{%-? *trans(?:late)? +|\b_\( *)(?:"([^"]+)"|'([^']+)')|\{%-? *trans *-?%\}\s*([^{]+?)\s*\{%-? *endtrans/g

/** What the control at `index` is, as far as its own template tells: a `link`, a `button`, or one that `posts` a form. */
function kindAt(html, index, tag, attributes = '') {
  if (tag === 'a') return /(?<![\w-])href=(?!["'](#?["']|javascript:))/.test(attributes) ? 'link' : 'button'
  const form = html.slice(0, index).split('</form>').at(-1)
  return /<form\b[^>]*method=["']?post/i.test(form) && !/type=["']?(button|reset)/.test(attributes) ? 'posts' : 'button'
}

/** Django and Jinja applications: the translated text inside a template's buttons and links. */
function templates({ files }) {
  const found = (content, kind) => captures(content, TRANSLATED).map((key) => ({ key, kind }))
  return matching(files, /\/templates\/.*\.html$/)
    .map(read)
    .flatMap((html) => [
      ...[...html.matchAll(CONTROL)].flatMap(({ 1: tag, 2: attributes, 3: inner, 4: element, index }) =>
        found((inner ?? element).replace(/<[^>]*>/g, ''), kindAt(html, index, tag, attributes)),
      ),
      ...[...html.matchAll(SUBMIT_VALUE)].flatMap(({ 1: value, index }) => found(value, kindAt(html, index))),
    ])
}

const buttons = (keys) => keys.map((key) => ({ key, kind: 'button' }))

const FINDERS = {
  roundcube: ({ files }) =>
    buttons(
      matching(files, /\/elastic\/templates\/.*\.html$/)
        .flatMap((file) => captures(read(file), /(<roundcube:button[^>]*>)/g))
        .flatMap((button) => captures(button, /\b(?:label|title)="(?:\w+\.)?(\w+)"/g)),
    ),
  mediawiki: ({ files }) =>
    buttons(
      matching(files, /\/languages\/i18n\/en\.json$/)
        .flatMap((file) => Object.keys(JSON.parse(read(file))))
        .filter((key) => /(submit|button|btn)(-|$)/.test(key) && !/tooltip|accesskey|title|help/.test(key)),
    ),
}

/** An application's controls, one for each distinct English text, with every kind of control that carries it. */
export function controlsIn(name, catalog) {
  const controls = new Map()
  for (const { key, kind } of (FINDERS[name] ?? templates)(catalog)) {
    const texts = catalog.textsOf(key)
    if (!texts) continue
    if (!controls.has(texts.en)) controls.set(texts.en, { texts, kinds: new Set() })
    controls.get(texts.en).kinds.add(kind)
  }
  return [...controls.values()]
}
