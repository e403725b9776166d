import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, join, resolve } from 'node:path'
import { z } from 'zod'

/** How a browser of Chromium's family names its key: in the Secret Service, in KWallet and in the macOS keychain. */
export interface KeyNames {
  application: string
  wallet: string
  keychain: string
}

export type ProfileSource = { browser: string; name: string; folder: string } & (
  | { family: 'chromium'; keyNames: KeyNames }
  | { family: 'firefox' }
  | { family: 'safari'; library: string; uuid?: string }
)

export interface Computer {
  platform: NodeJS.Platform
  home: string
  env: NodeJS.ProcessEnv
}

const CHROMIUM_FAMILY = [
  {
    browser: 'Chrome',
    folders: { linux: 'google-chrome', darwin: 'Google/Chrome', win32: 'Google/Chrome/User Data' },
    flatpak: 'com.google.Chrome',
    keyNames: { application: 'chrome', wallet: 'Chrome', keychain: 'Chrome' },
  },
  {
    browser: 'Edge',
    folders: { linux: 'microsoft-edge', darwin: 'Microsoft Edge', win32: 'Microsoft/Edge/User Data' },
    flatpak: 'com.microsoft.Edge',
    keyNames: { application: 'chromium', wallet: 'Chromium', keychain: 'Microsoft Edge' },
  },
  {
    browser: 'Brave',
    folders: {
      linux: 'BraveSoftware/Brave-Browser',
      darwin: 'BraveSoftware/Brave-Browser',
      win32: 'BraveSoftware/Brave-Browser/User Data',
    },
    flatpak: 'com.brave.Browser',
    snap: 'brave/current/.config',
    keyNames: { application: 'brave', wallet: 'Brave', keychain: 'Brave' },
  },
  {
    browser: 'Chromium',
    folders: { linux: 'chromium', darwin: 'Chromium', win32: 'Chromium/User Data' },
    flatpak: 'org.chromium.Chromium',
    snap: 'chromium/common',
    keyNames: { application: 'chromium', wallet: 'Chromium', keychain: 'Chromium' },
  },
]
const SAFARI_CONTAINER = 'Containers/com.apple.Safari/Data/Library'

const localState = z.object({
  profile: z.object({ info_cache: z.record(z.string(), z.object({ name: z.string().optional() })) }),
})

const foldersIn = (path: string): Promise<string[]> => readdir(path).catch(() => [])
const configFolder = ({ env, home }: Computer): string => env.XDG_CONFIG_HOME || join(home, '.config')

/** When any of the files was last written, or 0 if there is none. */
async function lastUsed(folder: string, files: string[]): Promise<number> {
  const stats = await Promise.all(files.map((file) => stat(join(folder, file)).catch(() => undefined)))
  return Math.max(...stats.map((each) => each?.mtimeMs ?? 0))
}

function chromiumRoots(computer: Computer, { folders, flatpak, snap }: (typeof CHROMIUM_FAMILY)[number]): string[] {
  const { platform, home, env } = computer
  if (platform === 'darwin') return [join(home, 'Library/Application Support', folders.darwin)]
  if (platform === 'win32') return [join(env.LOCALAPPDATA || join(home, 'AppData/Local'), folders.win32)]
  const parents = [configFolder(computer), join(home, '.var/app', flatpak, 'config')]
  return [...parents, ...(snap ? [join(home, 'snap', snap)] : [])].map((parent) => join(parent, folders.linux))
}

/** Local State only names the profiles, so that they are found even if it is damaged. */
async function chromiumProfiles(root: string): Promise<{ folder: string; name: string }[]> {
  const names = await readFile(join(root, 'Local State'), 'utf8')
    .then((text) => localState.parse(JSON.parse(text)).profile.info_cache)
    .catch(() => undefined)
  return (await foldersIn(root))
    .filter((folder) => /^(Default|Profile \d+)$/.test(folder) || Object.hasOwn(names ?? {}, folder))
    .map((folder) => ({ folder: join(root, folder), name: names?.[folder]?.name || folder }))
}

function firefoxRoots(computer: Computer): string[] {
  const { platform, home, env } = computer
  if (platform === 'darwin') return [join(home, 'Library/Application Support/Firefox')]
  if (platform === 'win32') return [join(env.APPDATA || join(home, 'AppData/Roaming'), 'Mozilla/Firefox')]
  const flatpak = join(home, '.var/app/org.mozilla.firefox')
  return [
    ...[home, join(home, 'snap/firefox/common'), flatpak].map((parent) => join(parent, '.mozilla/firefox')),
    ...[configFolder(computer), join(flatpak, 'config')].map((parent) => join(parent, 'mozilla/firefox')),
  ]
}

/** Profiles from Firefox's newer profile manager are not in profiles.ini, so the folders are listed too. */
async function firefoxProfiles(root: string): Promise<{ folder: string; name: string }[]> {
  const names = new Map<string, string>()
  for (const parent of [root, join(root, 'Profiles')])
    for (const folder of await foldersIn(parent)) names.set(join(parent, folder), folder.replace(/^\w+\./, ''))
  const ini = await readFile(join(root, 'profiles.ini'), 'utf8').catch(() => '')
  for (const section of ini.split(/^\[/m)) {
    const [path, name] = [/^Path=(.+)/m, /^Name=(.+)/m].map((line) => line.exec(section)?.[1])
    if (path) names.set(resolve(root, path), name ?? basename(path))
  }
  return [...names].map(([folder, name]) => ({ folder, name }))
}

/** Safari is always listed, since without Full Disk Access nothing can be seen of it. */
async function safariProfiles({ home }: Computer): Promise<ProfileSource[]> {
  const library = join(home, 'Library')
  const others = join(library, SAFARI_CONTAINER, 'Safari/Profiles')
  const uuids = (await foldersIn(others)).filter((name) => /^[\dA-F-]{36}$/i.test(name))
  const safari = { family: 'safari', browser: 'Safari', library } as const
  return [
    { ...safari, name: 'Personal', folder: join(library, 'Safari') },
    ...uuids.map((uuid, index) => ({ ...safari, name: `Profile ${index + 2}`, folder: join(others, uuid), uuid })),
  ]
}

/** The profiles of the other browsers, the last used first. */
export async function findProfiles(computer: Computer): Promise<ProfileSource[]> {
  const found: { source: ProfileSource; usedAt: number }[] = []
  for (const each of CHROMIUM_FAMILY)
    for (const root of chromiumRoots(computer, each))
      for (const profile of await chromiumProfiles(root)) {
        const source = { ...profile, family: 'chromium', browser: each.browser, keyNames: each.keyNames } as const
        found.push({ source, usedAt: await lastUsed(profile.folder, ['Preferences', 'History', 'Bookmarks']) })
      }
  for (const root of firefoxRoots(computer))
    for (const profile of await firefoxProfiles(root)) {
      const usedAt = await lastUsed(profile.folder, ['places.sqlite', 'places.sqlite-wal', 'cookies.sqlite'])
      found.push({ source: { ...profile, family: 'firefox', browser: 'Firefox' }, usedAt })
    }
  const used = found.filter(({ usedAt }) => usedAt > 0).toSorted((a, b) => b.usedAt - a.usedAt)
  return [
    ...used.map(({ source }) => source),
    ...(computer.platform === 'darwin' ? await safariProfiles(computer) : []),
  ]
}

export function safariCookieFiles({ library, uuid }: { library: string; uuid?: string }): string[] {
  const container = join(library, SAFARI_CONTAINER)
  const parents = uuid ? [join(container, 'WebKit/WebsiteDataStore', uuid.toLowerCase())] : [container, library]
  return parents.map((parent) => join(parent, 'Cookies/Cookies.binarycookies'))
}
