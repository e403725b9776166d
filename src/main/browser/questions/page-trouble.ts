import type { WebContents } from 'electron'
import type { WebContentsDidStartNavigationEventParams } from 'electron'
import { hostOf } from '../../../shared/browser/addresses.ts'
import { originOf, securityOf } from '../tabs/origins.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'

/** Asks the user for a site's or a proxy's HTTP authentication, and tells an agent how to give it. */
export function handleSignIn(tab: Tab, { contents }: TabView): void {
  let destination = ''
  const follow = ({ url, isMainFrame, isSameDocument }: WebContentsDidStartNavigationEventParams): void => {
    if (!isMainFrame || isSameDocument) return
    destination = url
    tab.questions.dismiss('signIn')
  }
  contents.on('did-start-navigation', follow).on('did-redirect-navigation', follow)
  contents.on('login', (event, { url, firstAuthAttempt }, { isProxy, host }, answer) => {
    const { space } = tab
    if (!tab.isUsers) {
      const text = `${hostOf(url)} asks for a user name and password (HTTP authentication). If you were given them, navigate to it as http://NAME:PASSWORD@HOST.`
      return space.news.tell({ kind: 'note', text })
    }
    // An image or a frame from another site could pass its question off as this page's.
    if (!isProxy && ![tab.url, destination].map(originOf).includes(originOf(url))) return
    event.preventDefault()
    const site = isProxy ? `the proxy ${host}` : hostOf(url)
    const isPrivate = !isProxy && securityOf(url) !== 'insecure'
    const origin = isProxy ? undefined : originOf(url)
    void tab.questions.ask({ kind: 'signIn', site, origin, isPrivate, isRepeat: !firstAuthAttempt }).then((reply) => {
      if (!reply?.agreed) return answer()
      const { text: username = '', password = '' } = reply
      if (origin) space.events.emit('authenticating', tab, { origin, username, password })
      return answer(username, password)
    })
  })
}

export async function offerToEnd(tab: Tab, contents: WebContents): Promise<void> {
  const reply = await tab.questions.ask({ kind: 'hung', site: tab.host })
  if (reply?.agreed) contents.forcefullyCrashRenderer()
}

/** Offers to end a page that has stopped answering. */
export function handleHangs(tab: Tab, { contents }: TabView): void {
  contents.on('unresponsive', () => void (tab.isUsers && offerToEnd(tab, contents)))
  contents.on('responsive', () => tab.questions.dismiss('hung'))
  contents.on('render-process-gone', () => tab.questions.dismiss())
}
