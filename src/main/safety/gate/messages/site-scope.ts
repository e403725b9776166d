import { ruleAgainstVisiting } from '../../limits/limits.ts'
import { saysNotTo } from '../../policy/judge.ts'
import { judgeVisit, isLocal, isPrivateIp, registrableDomain, type Scope, type Visit } from '../../limits/sites.ts'
import type { GateDependencies } from '../asking.ts'
import type { Caller } from '../caller.ts'

/** Which sites one Space's agent may enter. */
export class SiteScope {
  private approved = new Set<string>()
  private readonly requested = new Set<string>()
  private seen = { hasSeenPublicPage: false, hasSeenSignedInPage: false, hasSeenDetails: false }

  constructor(private readonly dependencies: GateDependencies) {}

  /** A task's agent writes the goals of its parts and reads their answers, so each may carry what the other saw. */
  shareWith({ approved, seen }: SiteScope): void {
    this.approved = approved
    this.seen = seen
  }

  /** Whether the user named the site or approved it. */
  isChosen(url: string, { sites }: Caller['limits']): boolean {
    const site = registrableDomain(url)
    return this.approved.has(site) || sites?.includes(site) === true
  }

  /** The agent has been given details about the user. */
  noteDetails(): void {
    this.seen.hasSeenDetails = true
  }

  /** An address that the agent itself gives. Only an outside agent's counts as named: a task's model may be fooled. */
  request(url: string, { limits }: Caller): void {
    if (!limits.sites) this.requested.add(registrableDomain(url))
  }

  judge(url: string, { limits }: Caller): Visit {
    const rule = ruleAgainstVisiting(limits, url)
    if (rule) return { kind: 'refuse', reason: saysNotTo(rule) }
    const allowed = new Set([...this.approved, ...(limits.sites ?? [])])
    const hasAttachments = Boolean(limits.attached?.length)
    const scope: Scope = { allowed, requested: this.requested, hasAttachments, ...this.seen }
    return this.dependencies.permissions.isTrusted(new URL(url).origin) && !this.seen.hasSeenPublicPage
      ? { kind: 'allow' }
      : judgeVisit(url, scope, this.isSignedIn(url))
  }

  /** Whether a public page may be leading to a local address under a name that nobody gave or approved. */
  mayHideLocal(url: string, { limits }: Caller): boolean {
    if (!this.seen.hasSeenPublicPage || isLocal(url)) return false
    return !this.isChosen(url, limits) && !this.requested.has(registrableDomain(url))
  }

  /** It is looked up each time, since a name may change its address. The page's load then finds it in the cache. */
  async resolvesLocal(url: string): Promise<boolean> {
    return url.startsWith('http') && ((await this.dependencies.space.resolve?.(url))?.some(isPrivateIp) ?? false)
  }

  notePublic(): void {
    this.seen.hasSeenPublicPage = true
  }

  approve(url: string): void {
    this.approved.add(registrableDomain(url))
  }

  /** Call whenever the agent may have read a page, since the user can sign in while it is open. */
  noteSeen(url: string): void {
    if (!url.startsWith('http')) return
    if (!isLocal(url)) this.notePublic()
    if (this.isSignedIn(url)) this.seen.hasSeenSignedInPage = true
  }

  /** The user was asked to sign in there for this agent. If they did, they need not be asked again. */
  noteAskedToSignIn(url: string): void {
    if (url.startsWith('http') && this.isSignedIn(url)) this.approve(url)
  }

  private isSignedIn(url: string): boolean {
    const { space, permissions } = this.dependencies
    return !space.signedOut && permissions.signedInSites.has(registrableDomain(url))
  }
}
