import type { Spaces } from '../../../browser/spaces/spaces.ts'
import type { Tab } from '../../../browser/tabs/tab.ts'
import { registrableDomain } from '../../limits/sites.ts'
import { contentOf } from '../../policy/messages/content.ts'
import { isSafeMethod, type Message } from '../../policy/messages/message.ts'
import { givesCredential } from '../../policy/messages/sign-in.ts'
import type { Gate } from '../gate.ts'
import type { Permissions } from '../permissions.ts'
import { siteOfPage } from './refusals.ts'
import { namesAccount, SignInSigns, type Cookie } from './sign-in-signs.ts'

const MOST_SITES = 100

/** Notes the sites where the user signs in, from what their tabs send and the cookies that they get. */
export class SignIns {
  private readonly signs = new Map<string, SignInSigns>()

  constructor(
    private readonly spaces: Spaces,
    private readonly gate: Gate,
    private readonly permissions: Permissions,
  ) {
    spaces.on('authenticating', ({ space }, { origin }) => {
      if (!space.signedOut) permissions.noteSignIn(registrableDomain(origin))
    })
    const heard = new WeakSet<object>()
    spaces.on('woke', ({ space: { session, jar, signedOut } }) => {
      if (signedOut || heard.has(session)) return
      heard.add(session)
      session.cookies.on('changed', (_, cookie, _cause, isRemoved) => {
        const url = `http://${cookie.domain?.replace(/^\./, '')}`
        if (!isRemoved && URL.canParse(url)) this.noteCookie(cookie, registrableDomain(url), jar)
      })
    })
  }

  noteLeft(message: Message, tab: Tab): void {
    if (isSafeMethod(message) && message.channel !== 'page') return
    const space = this.spaces.all.find(({ tabs }) => tabs.includes(tab))
    // An outside agent's password is not the user's, and a page that posts one by itself has signed nobody in.
    if (!space || space.signedOut || !(tab.isUsers || (space.owner === 'task' && space.secrets.isAnyTyped))) return
    // A page may sign in through a service on another site.
    const urls = message.channel === 'page' ? [message.url] : [message.url, tab.url]
    const sites = urls.flatMap((url) => siteOfPage(url) ?? [])
    if (sites.every((site) => this.permissions.signedInSites.has(site))) return
    const content = contentOf(message)
    const passwords = tab.isUsers ? [] : this.gate.guardOf(space).typedIn(tab).passwords
    const own = sites.at(-1)!
    if (givesCredential(content, passwords)) for (const site of sites) this.permissions.noteSignIn(site)
    else if (tab.isUsers && this.signsAt(own, space.jar).noteMessage(content, performance.now()))
      this.permissions.noteSignIn(own)
  }

  private noteCookie(cookie: Cookie, site: string, jar: string): void {
    if (this.permissions.signedInSites.has(site)) return
    const hasSignedIn =
      this.signs.get(`${jar} ${site}`)?.noteCookie(cookie, performance.now()) ||
      (namesAccount(cookie) && this.isOnlyUserOn(site, jar))
    if (hasSignedIn) this.permissions.noteSignIn(site)
  }

  /** A cookie does not say which tab got it, and a page must not bring its site into an agent's scope by setting one. */
  private isOnlyUserOn(site: string, jar: string): boolean {
    const isAgents = ({ isUsers, space, url }: Tab): boolean =>
      !isUsers && space.jar === jar && siteOfPage(url) === site
    return this.signs.has(`${jar} ${site}`) && !this.spaces.tabs.some(isAgents)
  }

  private signsAt(site: string, jar: string): SignInSigns {
    const key = `${jar} ${site}`
    const signs = this.signs.get(key) ?? new SignInSigns()
    this.signs.delete(key)
    if (this.signs.set(key, signs).size > MOST_SITES) this.signs.delete(this.signs.keys().next().value!)
    return signs
  }
}
