import type { SiteFeature, SitePermission } from '../../../shared/browser/questions.ts'
import type { SitePermissionStore } from '../../store/safety/site-permission-store.ts'
import type { TabSpace } from '../tabs/tab.ts'

type Subject = Omit<SitePermission, 'allowed'>

function keyOf({ profileId, origin, feature }: Subject): string {
  return `${origin} ${profileId} ${feature}`
}

/** What the user has allowed or refused each site. A signed-out Space's answers stand under its jar, in memory. */
export class SitePermissions {
  private readonly known: Map<string, SitePermission>

  constructor(private readonly store: SitePermissionStore) {
    this.known = new Map(store.all().map((permission) => [keyOf(permission), permission]))
  }

  stored(): SitePermission[] {
    return this.store.all().toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)))
  }

  /** Returns undefined if the user has neither allowed nor refused it. */
  allows(jar: string, origin: string, feature: SiteFeature): boolean | undefined {
    return this.known.get(keyOf({ profileId: jar, origin, feature }))?.allowed
  }

  remember({ jar, signedOut }: Pick<TabSpace, 'jar' | 'signedOut'>, answer: Omit<SitePermission, 'profileId'>): void {
    const permission = { ...answer, profileId: jar }
    this.known.set(keyOf(permission), permission)
    if (!signedOut) this.store.put(permission)
  }

  forgetOne(subject: Subject): void {
    this.forget((permission) => keyOf(permission) === keyOf(subject))
  }

  forget(isMeant: (permission: SitePermission) => boolean): void {
    for (const [key, permission] of this.known) {
      if (!isMeant(permission)) continue
      this.known.delete(key)
      this.store.delete(permission)
    }
  }
}
