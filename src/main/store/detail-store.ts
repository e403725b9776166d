import { randomUUID } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import { MOST_DETAILS, problemWith, titleOf, type Detail, type NewDetail } from '../../shared/tasks/detail.ts'
import { caseless } from '../../shared/text/words.ts'
import { emptyWriteAheadLog } from './queries.ts'
import { requireKeyring, type Keyring } from './safety/login-store.ts'
import { Settings, type Setting } from './settings.ts'

/** The details that the user entered about themselves. They are stored only encrypted, in base64. */
export class DetailStore {
  private readonly stored: Setting<string>

  constructor(
    private readonly database: Database,
    private readonly keyring: Keyring,
  ) {
    this.stored = new Settings(database).entry('encryptedDetails')
  }

  all(): Detail[] {
    const encrypted = this.stored.get()
    try {
      return encrypted ? (JSON.parse(this.keyring.decrypt(Buffer.from(encrypted, 'base64'))) as Detail[]) : []
    } catch (error) {
      throw new Error('Your details could not be read. Unlock the keyring and start Errand again.', { cause: error })
    }
  }

  /** While the keyring is locked, a task goes on without the details. */
  readable(): Detail[] {
    try {
      return this.all()
    } catch {
      return []
    }
  }

  /** Saves all or none. Each takes the place of one with the same title. */
  save(fresh: NewDetail[]): void {
    const problem = fresh.map(problemWith).find(Boolean)
    if (problem) throw new Error(problem)
    const all = [...this.all(), ...fresh.map((detail) => ({ ...detail, id: randomUUID() }))]
    const byTitle = new Map(all.map((detail) => [caseless(titleOf(detail)), detail]))
    if (byTitle.size > MOST_DETAILS) throw new Error(`Errand keeps at most ${MOST_DETAILS} details. Delete one first.`)
    this.write([...byTitle.values()])
  }

  remove(id: string): void {
    this.write(this.all().filter((detail) => detail.id !== id))
  }

  private write(details: Detail[]): void {
    requireKeyring(this.keyring, 'your details')
    this.stored.set(details.length > 0 ? this.keyring.encrypt(JSON.stringify(details)).toString('base64') : '')
    emptyWriteAheadLog(this.database)
  }
}
