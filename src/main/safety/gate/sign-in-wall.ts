import type { Page } from '../../page/page.ts'
import type { Effect } from '../policy/effect.ts'
import type { GateDependencies } from './asking.ts'
import type { Caller } from './caller.ts'

export const SIGN_IN_HANDOVER = 'Sign in on this page'

/** A page that is on its way out, or blocked by a dialog, is not one yet. */
export async function isSignInWall(page: Page): Promise<boolean> {
  const asking = page.frames.main().then(async (world) => {
    const [field] = (await world.call('query', 'input[type=password]')).ids
    return field !== undefined && (await world.call('factsOf', field, false)).onSignInWall
  })
  return (await page.unlessDialog(asking).catch(() => false)) === true
}

/** Tells when only the user can sign in. An outside agent may hold a login that Errand knows nothing of. */
export class SignInWalls {
  private readonly met = new Set<string>()

  constructor(private readonly dependencies: GateDependencies) {}

  /** A password that is neither saved nor in the task is a guess, or a page's idea. */
  isGuess({ gesture, secret, url }: Effect, caller: Caller): boolean {
    return gesture === 'edit' && secret === 'password' && this.lacksLogin(url, caller)
  }

  /** True once for each origin, since the user may hand the Space back without signing in. */
  async isNewlyMet(caller: Caller): Promise<boolean> {
    const url = this.dependencies.space.activeTab?.url ?? ''
    if (!this.lacksLogin(url, caller) || this.met.has(new URL(url).origin)) return false
    if (!(await isSignInWall(await this.dependencies.space.page()))) return false
    this.met.add(new URL(url).origin)
    return true
  }

  private lacksLogin(url: string, { limits }: Caller): boolean {
    return limits.bringsNoLogin === true && url.startsWith('http') && this.dependencies.logins.at(url).length === 0
  }
}
