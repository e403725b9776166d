import type { Database } from 'better-sqlite3'
import type { SitePermission } from '../../shared/questions.ts'

export class SitePermissionStore {
  constructor(private readonly database: Database) {}

  all(): SitePermission[] {
    return this.database
      .prepare<[], Omit<SitePermission, 'allowed'> & { allowed: number }>(
        'SELECT profile_id AS profileId, origin, feature, allowed FROM site_permissions',
      )
      .all()
      .map((row) => ({ ...row, allowed: row.allowed === 1 }))
  }

  put({ profileId, origin, feature, allowed }: SitePermission): void {
    this.database
      .prepare('REPLACE INTO site_permissions VALUES (?, ?, ?, ?)')
      .run(profileId, origin, feature, Number(allowed))
  }

  delete({ profileId, origin, feature }: SitePermission): void {
    this.database
      .prepare('DELETE FROM site_permissions WHERE profile_id = ? AND origin = ? AND feature = ?')
      .run(profileId, origin, feature)
  }
}
