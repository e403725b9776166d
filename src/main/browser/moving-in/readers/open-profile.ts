import { chromiumReader } from './chromium.ts'
import type { ProfileSource } from './find-profiles.ts'
import { firefoxReader } from './firefox.ts'
import { systemKeychain } from './keychain.ts'
import { ProfileFiles } from './profile-files.ts'
import type { ProfileReader } from './reader.ts'
import { safariReader } from './safari.ts'

export function openProfile(source: ProfileSource, scratch: string, primaryPassword?: string): ProfileReader {
  const files = new ProfileFiles(source.browser, scratch)
  if (source.family === 'firefox') return firefoxReader(source.folder, files, primaryPassword)
  if (source.family === 'safari') return safariReader(source, files)
  return chromiumReader(source.folder, files, systemKeychain(source.browser, source.keyNames))
}
