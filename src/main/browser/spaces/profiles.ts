import { randomUUID } from 'node:crypto'
import { rm } from 'node:fs/promises'
import { session as sessions, type Cookie, type Session } from 'electron'
import { DEFAULT_PROFILE, type Profile } from '../../../shared/browser/space.ts'
import { caseless } from '../../../shared/text/words.ts'
import type { Setting, Settings } from '../../store/settings.ts'
import { KeptSignIns } from './kept-sign-ins.ts'

export async function emptyJar(session: Session): Promise<void> {
  await Promise.all([
    session.clearStorageData(),
    session.clearCache(),
    session.clearAuthCache(),
    session.closeAllConnections(),
  ])
}

/** Cookie jars: the user's named ones on disk, and signed-out ones in memory. */
export class Profiles {
  all: Profile[]
  private readonly stored: Setting<Profile[]>
  /** Chromium holds a profile's folder open until Errand ends, so it is removed at the next start. */
  private readonly leftovers: Setting<string[]>
  private readonly prepared = new Map<string, Session>()
  private readonly signIns = new Map<string, KeptSignIns>()

  /** `guard` is given each session before any page is. */
  constructor(
    settings: Settings,
    private readonly guard: (session: Session, jar: string, cookiesRestored?: Promise<void>) => void,
    private readonly onCookie: (cookie: Cookie) => void,
  ) {
    this.stored = settings.entry('profiles')
    this.leftovers = settings.entry('deletedProfileFolders')
    this.all = this.stored.get() ?? [{ id: DEFAULT_PROFILE, name: 'Main' }]
    const folders = this.leftovers.get() ?? []
    if (folders.length === 0) return
    this.leftovers.set([])
    for (const folder of folders) rm(folder, { recursive: true, force: true }).catch(console.error)
  }

  has(id: string): boolean {
    return this.all.some((profile) => profile.id === id)
  }

  check(id: string): void {
    if (!this.has(id)) throw new Error('That profile has been deleted.')
  }

  add(name: string): void {
    this.checkName(name)
    this.save([...this.all, { id: randomUUID(), name }])
  }

  rename(id: string, name: string): void {
    this.check(id)
    this.checkName(name, id)
    this.save(this.all.map((profile) => (profile.id === id ? { id, name } : profile)))
  }

  /** The profile leaves the list at once, and the promise settles when its data has been erased. */
  delete(id: string): Promise<void> {
    if (id === DEFAULT_PROFILE) throw new Error('The first profile cannot be deleted. Clear its data instead.')
    const session = this.session(id)
    this.save(this.all.filter((profile) => profile.id !== id))
    if (session.storagePath) this.leftovers.set([...(this.leftovers.get() ?? []), session.storagePath])
    const signIns = this.signIns.get(id)!
    this.drop(id)
    return emptyJar(session).finally(() => signIns.end())
  }

  session(id: string): Session {
    this.check(id)
    return this.prepare(id, `persist:${id}`)
  }

  /** The same, once its session cookies are back. */
  async restored(id: string): Promise<Session> {
    const session = this.session(id)
    await this.signIns.get(id)!.restored
    return session
  }

  /** Writes every profile's cookies to the disk now. */
  async flush(): Promise<void> {
    await Promise.all([...this.signIns.values()].map((each) => each.save()))
  }

  /** Every profile that is kept on disk. */
  sessions(): Session[] {
    return this.all.map(({ id }) => this.session(id))
  }

  /** The session of a signed-out Space, which is held in memory only. */
  throwaway(jar: string): Session {
    return this.prepare(jar, jar)
  }

  drop(jar: string): void {
    this.prepared.delete(jar)
    this.signIns.delete(jar)
  }

  private checkName(name: string, ownId?: string): void {
    if (this.all.some((other) => other.id !== ownId && caseless(other.name) === caseless(name)))
      throw new Error(`There is already a profile named "${name}".`)
  }

  private save(profiles: Profile[]): void {
    this.stored.set((this.all = profiles))
  }

  private prepare(jar: string, partition: string): Session {
    const known = this.prepared.get(jar)
    if (known) return known
    const session = sessions.fromPartition(partition)
    // The spell checker would fetch a dictionary before the user has switched it on.
    session.setSpellCheckerLanguages([])
    if (session.isPersistent()) this.signIns.set(jar, new KeptSignIns(session, this.onCookie))
    this.guard(session, jar, this.signIns.get(jar)?.restored)
    this.prepared.set(jar, session)
    return session
  }
}
