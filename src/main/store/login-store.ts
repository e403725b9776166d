import type { Database } from 'better-sqlite3'
import type { SavedLogin } from '../../shared/login.ts'

/** Encrypts with a key that the operating system's keyring holds. */
export interface Keyring {
  readonly isAvailable: boolean
  encrypt(text: string): Buffer
  decrypt(bytes: Buffer): string
}

/** Saved logins. A password is stored only encrypted, and is decrypted only to be typed. */
export class LoginStore {
  constructor(
    private readonly database: Database,
    private readonly keyring: Keyring,
  ) {}

  all(): SavedLogin[] {
    return this.database.prepare<[], SavedLogin>('SELECT id, origin, username FROM logins ORDER BY origin, id').all()
  }

  save(origin: string, username: string, password: string): void {
    if (!this.keyring.isAvailable) {
      throw new Error(
        'This computer has no keyring to protect a password, so it was not saved. Unlock or install one, such as GNOME Keyring.',
      )
    }
    this.database
      .prepare(
        'INSERT INTO logins (origin, username, password) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET password = excluded.password',
      )
      .run(origin, username, this.keyring.encrypt(password))
  }

  remove(id: number): void {
    this.database.prepare('DELETE FROM logins WHERE id = ?').run(id)
  }

  password(id: number): string {
    const bytes = this.database.prepare<[number], Buffer>('SELECT password FROM logins WHERE id = ?').pluck().get(id)
    return this.keyring.decrypt(bytes!)
  }
}
