import { parse } from 'tldts'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { clip } from '../../../shared/text/strings.ts'
import { isLocal } from '../../safety/limits/sites.ts'

export type TypedAddress =
  /** `isLikely` is false where the text could as well be a search, such as "node.js". */
  { url: string; isLikely: boolean; corrected?: string } | { refusal: string }

const MISTYPED_SCHEME = /^(?:h?t{1,3}p{1,2}|htpt|hhttp)(s?)(?:[:;]+[/\\]*|[/\\]{2})(?=[^\s/\\])/i
const OTHER_SCHEME =
  /^([a-z][a-z\d+.-]*:\/\/|(javascript|data|about|mailto|tel|view-source|blob|file):\S|[a-z]:\\|~?\/\S+\/)/i
const MISTYPED_ENDING = /\.(con|cmo|ocm|vom|xom|comm|coom|cpm)(?=$|\/)/

/** Puts right the slips that have only one meaning: "htp://", "https//", "www,example,com", "example..com". */
function tidied(text: string): string {
  const [, scheme = '', host = '', rest = ''] = /^(https?:\/\/)?([^/?#]*)(.*)$/s.exec(
    text.replace(MISTYPED_SCHEME, (_, secure: string) => `http${secure.toLowerCase()}://`),
  )!
  if (host.includes('@')) return scheme + host + rest
  const dotted = scheme || /^www[.,]|,(com|org|net)$/i.test(host) ? host.replaceAll(',', '.') : host
  return scheme + dotted.replace(/(?<=\w)\.\.(?=\w)/g, '.') + rest
}

/** What the address bar makes of typed text. Nothing means that it is words. */
export function readTyped(text: string): TypedAddress | undefined {
  const typed = tidied(text.trim())
  if (/^https?:\/\//.test(typed)) {
    const url = webAddress(typed)
    return url
      ? { url, isLikely: true }
      : { refusal: `“${clip(typed, 60)}” is not a valid address. Check its name and port.` }
  }
  // These are never searched for by default, since a file's path or a password would go to the search engine.
  if (OTHER_SCHEME.test(typed)) return { refusal: 'Errand opens only web addresses, which start with http or https.' }
  const withLogin =
    /^[^\s/:@]+:\S+@[^\s@]+$/.test(typed) && !/^(site|from|to):/.test(typed) && webAddress(`https://${typed}`)
  if (withLogin) return { url: withLogin, isLikely: true }
  const onNetwork = /^[a-z][a-z\d-]*(:\d{2,5}(\/\S*)?|\/)$/i.test(typed) && webAddress(`http://${typed}`)
  const url = onNetwork || webAddress(typed)
  if (!url) return undefined
  const isLikely = Boolean(parse(url).isIcann) || isLocal(url) || /[/:]/.test(typed)
  const corrected =
    !parse(url).isIcann && MISTYPED_ENDING.test(typed) && webAddress(typed.replace(MISTYPED_ENDING, '.com'))
  return { url, isLikely, ...(corrected && { corrected }) }
}
