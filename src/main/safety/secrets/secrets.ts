import { secretParametersIn } from '../../../shared/secrets/addresses.ts'
import { cardNumbersIn } from '../../../shared/secrets/card-numbers.ts'
import { knownSecret, placesOf, type KnownSecret } from '../../../shared/secrets/known.ts'
import { isSecretField } from '../../../shared/secrets/names.ts'
import { withSpansHidden, type Span } from '../../../shared/secrets/spans.ts'
import { secretsIn } from '../../../shared/secrets/stated.ts'
import type { Fact, PauseRequest } from '../../../shared/tasks/pause.ts'
import { registrableDomain } from '../limits/sites.ts'
import { AddressMasks } from './address-masks.ts'
import { withTexts } from './texts.ts'

interface Held extends KnownSecret {
  /** Where it was typed. With none, the user has only written it. */
  sites: Set<string>
  /** The user's texts that gave it. In these, even a common word needs no label to be the secret. */
  sources: Set<string>
}

/** Without one of these, a text holds neither an address's secret nor a card number. Most texts have none. */
const WORTH_A_LOOK = /[=@]|\d{4}/

function siteOf(url: string): string {
  return url.startsWith('http') && URL.canParse(url) ? registrableDomain(url) : ''
}

/**
 * What one Space must not show or store: the passwords and keys that were given or typed there, any card number, and
 * what an address names as a secret. Each method gives the same object back if it holds none.
 */
export class Secrets {
  private readonly held = new Map<string, Held>()
  private readonly addresses = new AddressMasks()

  get isAnyTyped(): boolean {
    return [...this.held.values()].some(({ sites }) => sites.size > 0)
  }

  has(value: string): boolean {
    return this.held.has(value)
  }

  /** `urls` are the page and the frame that it is typed into. */
  add(value: string, ...urls: string[]): void {
    if (value === '') return
    const secret = this.held.get(value) ?? { ...knownSecret(value), sites: new Set(), sources: new Set() }
    for (const url of urls) secret.sites.add(siteOf(url))
    this.held.set(value, secret)
  }

  /** `values` are the secrets that the user's text gives, if that is known already. */
  addStatedIn(text: string, values: string[] = secretsIn(text)): void {
    for (const value of values) {
      this.add(value)
      this.held.get(value)?.sources.add(text)
    }
  }

  addAllOf(other: Secrets): void {
    for (const [value, secret] of other.held) if (!this.has(value)) this.held.set(value, secret)
  }

  /** The secrets that nothing stored from the page at `url` may show. */
  knownAt(url: string): KnownSecret[] {
    return this.storedAt(url).map(({ rarity, spellings }) => ({ rarity, spellings }))
  }

  /** For what an agent is told of the page at `url`. What the user wrote and nobody typed, the agent knows anyway. */
  hideInResult<Value>(value: Value, url = ''): Value {
    return this.masked(value, this.typedAt(url))
  }

  /** For what is stored or shown to a person. `url` is the page that it was read from, if any. */
  hide<Value>(value: Value, url?: string): Value {
    return this.masked(value, url === undefined ? [...this.held.values()] : this.storedAt(url))
  }

  hideOnCard(request: PauseRequest): PauseRequest {
    if (request.kind !== 'approval') return this.hide(request)
    const byName = (fact: Fact): Fact => (isSecretField(fact.label, fact.value) ? { ...fact, value: '(hidden)' } : fact)
    return this.hide({ ...request, facts: request.facts.map(byName) })
  }

  /** An address that an agent was shown, as it really is. There is none if Errand no longer knows what it hid. */
  restoreAddress(url: string): string | undefined {
    return this.addresses.restored(url)
  }

  /** On another site, the same short word is only a word. */
  private typedAt(url: string): Held[] {
    if (this.held.size === 0) return []
    const site = siteOf(url)
    return [...this.held.values()].filter(({ sites, rarity }) =>
      rarity === 'unique' ? sites.size > 0 : sites.has(site),
    )
  }

  private storedAt(url: string): Held[] {
    return [...this.held.values()].filter(({ sites }) => sites.size === 0).concat(this.typedAt(url))
  }

  private masked<Value>(value: Value, known: Held[]): Value {
    return withTexts(value, (text, before) => {
      const spans = WORTH_A_LOOK.test(text) ? this.evidentIn(text, before, known) : []
      for (const secret of known) spans.push(...placesOf(secret, text, before, secret.sources.has(text)))
      return spans.length > 0 ? withSpansHidden(text, spans) : text
    })
  }

  private evidentIn(text: string, before: string, known: KnownSecret[]): Span[] {
    const parameters = secretParametersIn(text, known).map((each) => ({ ...each, shown: this.addresses.maskFor(each) }))
    return [...parameters, ...cardNumbersIn(text, before)]
  }
}
