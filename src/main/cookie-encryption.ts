import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app } from 'electron'

/** Only a packaged app encrypts cookies, and a stock Electron would delete those that it cannot read. */
export function protectEncryptedCookies(home: string): void {
  const mark = join(home, 'cookies-encrypted')
  if (app.isPackaged) writeFileSync(mark, '')
  else if (existsSync(mark)) {
    throw new Error(
      `The logins in ${home} were encrypted by the installed Errand, and this copy would lose them. Start the installed one, or set ERRAND_HOME to another folder. To give them up instead, delete ${mark}.`,
    )
  }
}
