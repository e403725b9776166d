import { handleOf, isLoginHandle, type SavedLogin } from '../../../shared/browser/login.ts'
import type { ActionResult, ResultItem } from '../../../shared/results/items.ts'
import { controlsIn, has } from '../../../shared/results/result.ts'
import { ActionError } from '../../page/errors.ts'
import type { LoginStore } from '../../store/safety/login-store.ts'
import type { Effect } from '../policy/effect.ts'
import type { Secrets } from '../secrets/secrets.ts'

/** Only a field for a password, a card number or a code has the state `empty`. */
export function showsEmptySecretField(items: ResultItem[]): boolean {
  return controlsIn(items).some(({ role, states }) => role === 'textbox' && states?.includes('empty'))
}

/** Lets an agent type a saved password by its handle, without ever holding it. */
export class Logins {
  /** The saved passwords that were typed, each with its origin. Any Space of the profile may be shown them there. */
  private readonly typed = new Map<number, { origin: string; password: string }>()

  constructor(private readonly store?: LoginStore) {}

  /** The login that a text is the handle of, if it is one. */
  named(text: unknown): SavedLogin | undefined {
    if (typeof text !== 'string' || !isLoginHandle(text)) return undefined
    const login = this.store?.all().find((each) => handleOf(each) === text.trim())
    if (!login) throw new ActionError('invalid', 'There is no saved login with that handle.')
    return login
  }

  at(url: string): SavedLogin[] {
    return this.store?.at(URL.parse(url)?.origin ?? '') ?? []
  }

  /** `field` is what the password would be typed into. Its address is that of its own frame. */
  passwordFor({ id, origin }: SavedLogin, field: Effect | undefined, secrets: Secrets): string {
    if (field?.secret !== 'password' || new URL(field.url).origin !== origin) {
      throw new ActionError('refused', 'Refused: a saved password goes only into a password field on its own site.')
    }
    const password = this.store!.password(id)
    this.typed.set(id, { origin, password })
    secrets.add(password, origin)
    return password
  }

  /** Offers the page's logins where it asks for a password, and hides the result's secrets. */
  annotate(secrets: Secrets, result: ActionResult): ActionResult {
    const { page, items } = result
    const isAsked = page && !has(items, 'login') && showsEmptySecretField(items)
    const offers = (isAsked ? this.at(page.url) : []).map((login): ResultItem => ({
      kind: 'login',
      username: login.username,
      handle: handleOf(login),
    }))
    for (const { origin, password } of this.typed.values())
      if (page?.url.startsWith(`${origin}/`)) secrets.add(password, origin)
    const safe = secrets.hideInResult(result, page?.url)
    return { ...safe, items: [...safe.items, ...offers] }
  }
}
