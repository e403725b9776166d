import type { SiteUseStore } from '../../store/library/site-use-store.ts'
import { whenQuitting } from '../quitting.ts'
import { hostOfCookie } from '../spaces/cookies.ts'
import type { Spaces } from '../spaces/spaces.ts'

/** Notes each origin that loads in a tab or a frame, is clicked or typed in, or sets a cookie. Agents' tabs count too. */
export function noteSiteUse(spaces: Spaces, store: SiteUseStore): void {
  const note = (url: string): void => {
    if (/^https?:/.test(url) && URL.canParse(url)) store.note(new URL(url).origin)
  }
  spaces.on('cookieSet', (cookie) => note(`https://${hostOfCookie(cookie)}`))
  spaces.on('woke', (tab, view) => {
    if (tab.space.signedOut) return
    view.contents.on('did-frame-navigate', (_, url) => note(url))
    view.onInput(() => note(view.url))
  })
  whenQuitting(() => store.write())
}
