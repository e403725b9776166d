import type { SitePermission } from '../../../shared/browser/questions.ts'
import { Queries } from '../queries.ts'

export class SitePermissionStore extends Queries {
  all(): SitePermission[] {
    return this.rows<Omit<SitePermission, 'allowed'> & { allowed: number }>(
      'SELECT profile_id AS profileId, origin, feature, allowed FROM site_permissions',
    ).map((row) => ({ ...row, allowed: row.allowed === 1 }))
  }

  put({ profileId, origin, feature, allowed }: SitePermission): void {
    this.run('REPLACE INTO site_permissions VALUES (?, ?, ?, ?)', profileId, origin, feature, Number(allowed))
  }

  delete({ profileId, origin, feature }: SitePermission): void {
    this.run(
      'DELETE FROM site_permissions WHERE profile_id = ? AND origin = ? AND feature = ?',
      profileId,
      origin,
      feature,
    )
  }
}
