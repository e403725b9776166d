import { createDecipheriv, pbkdf2Sync } from 'node:crypto'
import type { Obstacle } from '../../../../shared/browser/moving-in.ts'
import { decrypted } from './decrypt.ts'
import type { Keychain } from './keychain.ts'

/** What Chromium uses on Linux when there is no keyring. */
const FIXED_SECRET = 'peanuts'
const IV = Buffer.alloc(16, ' ')
const NONCE_BYTES = 12
const TAG_BYTES = 16

const schemeOf = (sealed: Buffer): string => sealed.toString('latin1', 0, 3)

/** Decrypts the values of Chromium's family. Each starts with its scheme, such as "v10". */
export class ChromiumCipher {
  private readonly keys = new Map<string, Promise<Buffer>>()

  /** `protectedKey` gives the key that Local State holds on Windows. */
  constructor(
    private readonly platform: NodeJS.Platform,
    private readonly keychain: Keychain,
    private readonly protectedKey: () => Promise<Buffer>,
  ) {}

  /** The key of "v20" on Windows, and that of "v12" in a Flatpak, is given to the browser's own program alone. */
  obstacleTo(sealed: Buffer): Obstacle | undefined {
    const scheme = schemeOf(sealed)
    if (scheme === 'v20' || scheme === 'v12') return 'bound'
    return scheme === 'v10' || (scheme === 'v11' && this.platform === 'linux') ? undefined : 'undecipherable'
  }

  async open(sealed: Buffer): Promise<Buffer | undefined> {
    const [scheme, body] = [schemeOf(sealed), sealed.subarray(3)]
    if (!this.keys.has(scheme)) this.keys.set(scheme, this.keyFor(scheme))
    const key = await this.keys.get(scheme)!
    if (this.platform !== 'win32') return decrypted(() => createDecipheriv('aes-128-cbc', key, IV), body)
    return decrypted(
      () => createDecipheriv('aes-256-gcm', key, body.subarray(0, NONCE_BYTES)).setAuthTag(body.subarray(-TAG_BYTES)),
      body.subarray(NONCE_BYTES, -TAG_BYTES),
    )
  }

  private async keyFor(scheme: string): Promise<Buffer> {
    if (this.platform === 'win32') return this.keychain.unprotect(await this.protectedKey())
    const isMac = this.platform === 'darwin'
    const secret = isMac || scheme === 'v11' ? await this.keychain.secret() : FIXED_SECRET
    return pbkdf2Sync(secret, 'saltysalt', isMac ? 1003 : 1, 16, 'sha1')
  }
}
