import type { Database } from 'better-sqlite3'
import type { SavedLogin } from '../../../shared/browser/login.ts'
import { Queries } from '../queries.ts'

/** Encrypts with a key that the operating system's keyring holds. */
export interface Keyring {
  readonly isAvailable: boolean
  encrypt(text: string): Buffer
  decrypt(bytes: Buffer): string
}

/** Saved logins. A password is stored only encrypted, and is decrypted only to be typed. */
export class LoginStore extends Queries {
  constructor(
    database: Database,
    private readonly keyring: Keyring,
  ) {
    super(database)
  }

  all(): SavedLogin[] {
    return this.rows<SavedLogin>('SELECT id, origin, username FROM logins ORDER BY origin, id')
  }

  save(origin: string, username: string, password: string): void {
    if (!this.keyring.isAvailable) {
      throw new Error(
        'This computer has no keyring to protect a password, so it was not saved. Unlock or install one, such as GNOME Keyring.',
      )
    }
    this.run(
      'INSERT INTO logins (origin, username, password) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET password = excluded.password',
      origin,
      username,
      this.keyring.encrypt(password),
    )
  }

  remove(id: number): void {
    this.run('DELETE FROM logins WHERE id = ?', id)
  }

  password(id: number): string {
    const bytes = this.column<Buffer>('SELECT password FROM logins WHERE id = ?', id)[0]
    return this.keyring.decrypt(bytes!)
  }
}
