import { handleOf, isLoginHandle, type SavedLogin } from '../../../shared/browser/login.ts'
import type { Outcome } from '../../../shared/socket/protocol.ts'
import { withoutSecrets } from '../../../shared/text/secrets.ts'
import { ActionError } from '../../page/errors.ts'
import { quoted } from '../../page/snapshot/format.ts'
import type { Effect } from '../policy/effect.ts'
import { withoutPasswordsInUrls } from '../secrets/url-secrets.ts'
import type { LoginStore } from '../../store/safety/login-store.ts'

export const EMPTY_SECRET_FIELD = /@\d+ \[textbox\].*(\(|, )empty\b/

/** Lets an agent type a saved password by its handle, without ever holding it. */
export class Logins {
  private readonly typed = new Set<string>()

  private readonly given = new WeakMap<object, Set<string>>()

  constructor(private readonly store?: LoginStore) {}

  /** The login that a text is the handle of, if it is one. */
  named(text: unknown): SavedLogin | undefined {
    if (typeof text !== 'string' || !isLoginHandle(text)) return undefined
    const login = this.store?.all().find((each) => handleOf(each) === text.trim())
    if (!login) throw new ActionError('There is no saved login with that handle.')
    return login
  }

  at(url: string): SavedLogin[] {
    return (this.store?.all() ?? []).filter(({ origin }) => origin === URL.parse(url)?.origin)
  }

  /** A password that a Space's agent typed itself. It may be a common word, so it is hidden only in addresses. */
  noteGiven(space: object, password: string): void {
    this.given.set(space, (this.given.get(space) ?? new Set<string>()).add(password))
  }

  hasTypedIn(space: object): boolean {
    return this.given.has(space)
  }

  /** `field` is what the password would be typed into. Its address is that of its own frame. */
  passwordFor({ id, origin }: SavedLogin, field: Effect | undefined): string {
    if (field?.secret !== 'password' || new URL(field.url).origin !== origin) {
      throw new ActionError('Refused: a saved password goes only into a password field on its own site.')
    }
    const password = this.store!.password(id)
    this.typed.add(password)
    return password
  }

  /** Offers the page's logins where it asks for a password, and hides any typed one that the page repeats. */
  annotate(space: object, outcome: Outcome): Outcome {
    const { page, text } = outcome
    const own = page && EMPTY_SECRET_FIELD.test(text) ? this.at(page.url) : []
    const offers = own.map(
      (login) => `note: saved login ${quoted(login.username)}: fill its password field with ${handleOf(login)}`,
    )
    const offered = offers.length > 0 ? { ...outcome, text: [text, ...offers].join('\n') } : outcome
    const given = this.given.get(space) ?? []
    const hide = (name: string, value: unknown): unknown =>
      typeof value === 'string' && name !== 'status'
        ? withoutPasswordsInUrls(withoutSecrets(value, this.typed), given)
        : value
    const { image, ...rest } = offered
    return { ...(JSON.parse(JSON.stringify(rest, hide)) as Outcome), ...(image && { image }) }
  }
}
