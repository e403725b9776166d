import { isDeepStrictEqual } from 'node:util'
import { REMEMBERED_RISKS, type Permission, type Remember, type Risk } from '../../../shared/tasks/pause.ts'
import type { AllowedBy } from '../../../shared/tasks/receipt.ts'
import type { PermissionStore } from '../../store/safety/permission-store.ts'

/** What an approval is about, for remembering it. Only a held message that may be a read has a signature. */
export interface Subject {
  origin: string
  risk: Risk
  signature?: string
}

/** What the user has allowed ahead of time. Held in memory, since every request consults it. */
export class Permissions {
  all: Permission[]
  readonly signedInSites: Set<string>
  private readonly perSpace = new WeakMap<object, Set<string>>()

  /** `trusted` holds the origins given with `--trust`. */
  constructor(
    private readonly trusted: readonly string[],
    private readonly store?: PermissionStore,
  ) {
    this.all = store?.all() ?? []
    this.signedInSites = new Set(store?.signedInSites())
  }

  isTrusted(origin: string): boolean {
    return this.trusted.includes(origin)
  }

  /** What allows a change of this kind ahead of time, if anything does. */
  allowance(space: object, { origin, risk }: Subject): AllowedBy | undefined {
    if (this.isTrusted(origin)) return risk === 'upload' || isRemembered(risk) ? 'trust' : undefined
    if (this.perSpace.get(space)?.has(`${risk} ${origin}`)) return 'errand'
    return this.all.some((each) => each.origin === origin && each.kind === risk) ? 'site' : undefined
  }

  isRead({ signature }: Subject): boolean {
    return this.all.some((each) => each.kind === 'reads' && each.signature === signature)
  }

  /** The ways in which an approval may be remembered. A payment has none. */
  choicesFor({ origin, risk, signature }: Subject): Remember[] {
    if (!isRemembered(risk) || origin === 'null') return []
    return signature ? ['task', 'site', 'reads'] : ['task', 'site']
  }

  remember(space: object, subject: Subject, how: Remember): void {
    const { origin, risk, signature = '' } = subject
    if (!isRemembered(risk) || !this.choicesFor(subject).includes(how)) return
    if (how === 'task') return void this.allowedIn(space).add(`${risk} ${origin}`)
    const permission: Permission =
      how === 'reads' ? { origin, kind: 'reads', signature } : { origin, kind: risk, signature: '' }
    this.store?.add(permission)
    this.all = [...this.all, permission]
  }

  joinErrand(space: object, lead: object): void {
    this.perSpace.set(space, this.allowedIn(lead))
  }

  /** What was allowed for an errand ends with its task. A follow-up is a new errand, with new words from the user. */
  endErrand(space: object): void {
    this.perSpace.delete(space)
  }

  revoke(permission: Permission): void {
    this.store?.remove(permission)
    this.all = this.all.filter((each) => !isDeepStrictEqual({ ...each }, permission))
  }

  noteSignIn(site: string): void {
    if (!this.signedInSites.has(site)) this.store?.addSignedInSite(site)
    this.signedInSites.add(site)
  }

  forgetSignInsBut(kept: ReadonlySet<string>): void {
    for (const site of this.signedInSites) {
      if (kept.has(site)) continue
      this.store?.removeSignedInSite(site)
      this.signedInSites.delete(site)
    }
  }

  private allowedIn(space: object): Set<string> {
    if (!this.perSpace.has(space)) this.perSpace.set(space, new Set())
    return this.perSpace.get(space)!
  }
}

function isRemembered(risk: Risk): risk is (typeof REMEMBERED_RISKS)[number] {
  return REMEMBERED_RISKS.some((each) => each === risk)
}
