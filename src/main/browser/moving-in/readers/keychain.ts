// Asks the system for another browser's key, through the system's own programs. The system may ask the user first.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { KeyNames } from './find-profiles.ts'
import { Unreadable } from './profile-files.ts'

/** The user may have to find a password. */
const LONGEST_WAIT_MS = 120_000
const UNPROTECT = `Add-Type -AssemblyName System.Security
  [Convert]::ToBase64String([Security.Cryptography.ProtectedData]::Unprotect(
    [Convert]::FromBase64String($env:ERRAND_PROTECTED_KEY), $null, 'CurrentUser'))`

export interface Keychain {
  /** The "Safe Storage" secret, on macOS and Linux. */
  secret(): Promise<string>
  /** Opens what Windows has protected for this user. */
  unprotect(bytes: Buffer): Promise<Buffer>
}

export function systemKeychain(browser: string, { application, wallet, keychain }: KeyNames): Keychain {
  async function ask(program: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
    const options = { timeout: LONGEST_WAIT_MS, windowsHide: true, env: { ...process.env, ...env } }
    const answer = await promisify(execFile)(program, args, options).then(
      ({ stdout }) => stdout.replace(/\r?\n$/, ''),
      ({ code }: NodeJS.ErrnoException) => {
        if (code !== 'ENOENT') return ''
        const source = program === 'secret-tool' ? ' It is in the package libsecret-tools, or libsecret.' : ''
        throw new Unreadable(`Errand needs the program ${program} to ask the keychain for ${browser}’s key.${source}`)
      },
    )
    if (answer) return answer
    throw new Unreadable(
      `The keychain did not give ${browser}’s key, which protects its sign-ins and passwords. Unlock the keychain, and allow the request when it asks.`,
    )
  }
  const askSecretService = (): Promise<string> => ask('secret-tool', ['lookup', 'application', application])

  return {
    secret() {
      if (process.platform === 'darwin')
        return ask('/usr/bin/security', ['find-generic-password', '-w', '-s', `${keychain} Safe Storage`])
      if (!process.env.XDG_CURRENT_DESKTOP?.includes('KDE')) return askSecretService()
      const entry = ['--read-password', `${wallet} Safe Storage`, '--folder', `${wallet} Keys`, 'kdewallet']
      return ask('kwallet-query', entry).catch(askSecretService)
    },
    async unprotect(bytes) {
      const shell = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe')
      const env = { ERRAND_PROTECTED_KEY: bytes.toString('base64') }
      return Buffer.from(await ask(shell, ['-NoProfile', '-NonInteractive', '-Command', UNPROTECT], env), 'base64')
    },
  }
}
