import type {
  MediaAccessPermissionRequest,
  OpenExternalPermissionRequest,
  PermissionRequest,
  Session,
  WebContents,
} from 'electron'
import { hostOf } from '../../../shared/browser/addresses.ts'
import type { SiteFeature } from '../../../shared/browser/questions.ts'
import { offerApplication } from './applications.ts'
import { FileAccess } from './file-access.ts'
import { originOf } from '../tabs/origins.ts'
import type { SitePermissions } from './site-permissions.ts'
import type { Tab } from '../tabs/tab.ts'

type Details = PermissionRequest & Partial<MediaAccessPermissionRequest & OpenExternalPermissionRequest>

interface OpenTabs {
  readonly sitePermissions: SitePermissions
  readonly tabs: Tab[]
  readonly active: { activeTab?: Tab }
  holderOf(contents: WebContents): { tab: Tab } | undefined
}

const HARMLESS = 'clipboard-sanitized-write'
/** Chromium asks for these only after a click, and Escape ends them. */
const FOR_THE_SHOWN_TAB = new Set(['fullscreen', 'pointerLock'])
const FEATURES: Record<string, SiteFeature> = {
  video: 'camera',
  audio: 'microphone',
  geolocation: 'location',
  'geolocation-approximate': 'location',
  notifications: 'notifications',
  'clipboard-read': 'clipboard',
  fileSystem: 'files',
}

/** What a request asks for. What is never granted, such as devices and the screen, gives an empty list. */
function featuresOf(permission: string, mediaTypes: (string | undefined)[] = []): SiteFeature[] {
  return (permission === 'media' ? mediaTypes : [permission]).flatMap((name) => FEATURES[name ?? ''] ?? [])
}

/** Electron grants everything by default. An agent's tab is refused, whatever the user has allowed its site. */
export function guardPermissions(session: Session, jar: string, spaces: OpenTabs): void {
  const { sitePermissions } = spaces
  const files = new FileAccess()

  async function decide(tab: Tab, permission: string, details: Details): Promise<boolean> {
    if (FOR_THE_SHOWN_TAB.has(permission)) return tab === spaces.active.activeTab
    if (details.externalURL) void offerApplication(tab, details.externalURL, details.requestingUrl)
    const origin = originOf(details.requestingUrl)
    const wanted = featuresOf(permission, details.mediaTypes)
    const answerOn = (feature: SiteFeature): boolean | undefined => sitePermissions.allows(jar, origin, feature)
    if (!origin || wanted.length === 0 || wanted.some((feature) => answerOn(feature) === false)) return false

    const features = wanted.filter((feature) => answerOn(feature) === undefined)
    if (features.length > 0) {
      const reply = await tab.questions.ask({ kind: 'permission', site: hostOf(origin), features })
      if (!reply) return false
      for (const feature of features) sitePermissions.remember(tab.space, { origin, feature, allowed: reply.agreed })
      if (!reply.agreed) return false
    }
    if (permission === 'media') tab.mayBeRecording = true
    return true
  }

  session.setPermissionRequestHandler((contents, permission, answer, details) => {
    if (permission === HARMLESS) return answer(true)
    const tab = spaces.holderOf(contents)?.tab
    if (tab?.isUsers) return void decide(tab, permission, details).then(answer, () => answer(false))
    tab?.space.news.tell({ kind: 'note', text: `the page asked for the ${permission} permission, which was refused.` })
    answer(false)
  })

  session.setPermissionCheckHandler((contents, permission, asker, details) => {
    if (permission === HARMLESS) return true
    const origin = originOf(asker)
    const [feature] = featuresOf(permission, [details.mediaType])
    const isOnSite = (tab: Tab): boolean => tab.space.jar === jar && origin !== '' && originOf(tab.url) === origin
    // A check may name no tab, and then it could come from any that is on the site.
    const isUsers = contents
      ? spaces.holderOf(contents)?.tab.isUsers
      : spaces.tabs.every((tab) => tab.isUsers || !isOnSite(tab))
    if (!feature || !isUsers) return false
    if (sitePermissions.allows(jar, origin, feature)) return true
    if (feature !== 'files') return false
    if (files.needsNoAsking(asker, details)) return true
    // Electron takes this answer as final and sends no request, so the user is asked now, for the page's next try.
    const shown = spaces.active.activeTab
    if (shown && isOnSite(shown)) void decide(shown, permission, { requestingUrl: asker, isMainFrame: true })
    return false
  })
}
