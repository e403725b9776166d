import type { Database } from 'better-sqlite3'
import type { Login, SavedLogin } from '../../../shared/browser/login.ts'
import { emptyWriteAheadLog, Queries } from '../queries.ts'

/** Encrypts with a key that the operating system's keyring holds. */
export interface Keyring {
  readonly isAvailable: boolean
  encrypt(text: string): Buffer
  decrypt(bytes: Buffer): string
}

/** `differs` is a login that was left out, because its user has another password or code secret saved. */
export type MergeOutcome = 'added' | 'known' | 'differs'

type Extras = Pick<Login, 'note' | 'codeSecret'>

const LOGINS = 'SELECT id, origin, username FROM logins'

/** `what` names the secret, as in "a password". */
export function requireKeyring(keyring: Keyring, what: string): void {
  if (keyring.isAvailable) return
  throw new Error(
    `This computer has no keyring to protect ${what}, so nothing was saved. Unlock or install one, such as GNOME Keyring.`,
  )
}

/** Saved logins. All but the origin and the user name is stored only encrypted. */
export class LoginStore extends Queries {
  constructor(
    database: Database,
    private readonly keyring: Keyring,
  ) {
    super(database)
  }

  get canSave(): boolean {
    return this.keyring.isAvailable
  }

  all(): SavedLogin[] {
    return this.rows(`${LOGINS} ORDER BY origin, id`)
  }

  at(origin: string): SavedLogin[] {
    return this.rows(`${LOGINS} WHERE origin = ? ORDER BY id`, origin)
  }

  find({ origin, username }: Omit<SavedLogin, 'id'>): SavedLogin | undefined {
    return this.rows<SavedLogin>(`${LOGINS} WHERE origin = ? AND username = ?`, origin, username)[0]
  }

  read(id: number): Login {
    type Row = Omit<SavedLogin, 'id'> & { password: Buffer; extras: Buffer | null }
    const [row] = this.rows<Row>('SELECT origin, username, password, extras FROM logins WHERE id = ?', id)
    if (!row) throw new Error('That login has been removed.')
    const { origin, username, password, extras } = row
    const rest = extras && (JSON.parse(this.decrypt(extras)) as Extras)
    return { origin, username, password: this.decrypt(password), ...rest }
  }

  password(id: number): string {
    return this.read(id).password
  }

  /** Adds a login, or changes the password of the one with this user name. Its note and code secret stay. */
  save(origin: string, username: string, password: string): void {
    this.run(
      'INSERT INTO logins (origin, username, password) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET password = excluded.password',
      origin,
      username,
      this.encrypt(password),
    )
  }

  replace(id: number, { origin, username, password, note, codeSecret }: Login): void {
    if ((this.find({ origin, username })?.id ?? id) !== id)
      throw new Error('That site already has a login with this user name.')
    const extras = note || codeSecret ? this.encrypt(JSON.stringify({ note, codeSecret })) : null
    const sql = 'UPDATE logins SET origin = ?, username = ?, password = ?, extras = ? WHERE id = ?'
    if (this.run(sql, origin, username, this.encrypt(password), extras, id) === 0)
      throw new Error('That login has been removed.')
  }

  /** Stores all of an import or none of it. Nothing saved is replaced, since an old export must not undo a newer change. */
  merge(fresh: Login[]): MergeOutcome[] {
    return this.atomically(() => fresh.map((login) => this.mergeOne(login)))
  }

  remove(id: number): void {
    this.run('DELETE FROM logins WHERE id = ?', id)
    emptyWriteAheadLog(this.database)
  }

  private mergeOne(login: Login): MergeOutcome {
    const known = this.find(login)
    if (!known) {
      this.save(login.origin, login.username, login.password)
      if (login.note || login.codeSecret) this.replace(this.find(login)!.id, login)
      return 'added'
    }
    const saved = this.read(known.id)
    const codeSecret = saved.codeSecret || login.codeSecret
    if (saved.password !== login.password || (login.codeSecret && login.codeSecret !== codeSecret)) return 'differs'
    const isNoteNew = login.note && !saved.note?.includes(login.note)
    const note = isNoteNew ? [saved.note, login.note].filter(Boolean).join('\n') : saved.note
    if (isNoteNew || codeSecret !== saved.codeSecret) this.replace(known.id, { ...saved, note, codeSecret })
    return 'known'
  }

  private encrypt(text: string): Buffer {
    requireKeyring(this.keyring, 'a password')
    return this.keyring.encrypt(text)
  }

  private decrypt(bytes: Buffer): string {
    try {
      return this.keyring.decrypt(bytes)
    } catch (error) {
      throw new Error('The saved password could not be read. Unlock the keyring and start Errand again.', {
        cause: error,
      })
    }
  }
}
