import type { Database } from 'better-sqlite3'
import type { Permission } from '../../shared/pause.ts'

/** What the user has said need not be asked again, and where they have signed in. */
export class PermissionStore {
  constructor(private readonly database: Database) {}

  all(): Permission[] {
    return this.database
      .prepare<[], Permission>('SELECT origin, kind, signature FROM permissions ORDER BY origin')
      .all()
  }

  add(permission: Permission): void {
    this.database.prepare('INSERT OR IGNORE INTO permissions VALUES (@origin, @kind, @signature)').run(permission)
  }

  remove(permission: Permission): void {
    this.database
      .prepare('DELETE FROM permissions WHERE origin = @origin AND kind = @kind AND signature = @signature')
      .run(permission)
  }

  signedInSites(): string[] {
    return this.database.prepare<[], string>('SELECT site FROM signed_in_sites').pluck().all()
  }

  addSignedInSite(site: string): void {
    this.database.prepare('INSERT OR IGNORE INTO signed_in_sites VALUES (?)').run(site)
  }

  removeSignedInSite(site: string): void {
    this.database.prepare('DELETE FROM signed_in_sites WHERE site = ?').run(site)
  }
}
