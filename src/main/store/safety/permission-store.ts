import type { Permission } from '../../../shared/tasks/pause.ts'
import { Queries } from '../queries.ts'

/** What the user has said need not be asked again, and where they have signed in. */
export class PermissionStore extends Queries {
  all(): Permission[] {
    return this.rows<Permission>('SELECT origin, kind, signature FROM permissions ORDER BY origin')
  }

  add(permission: Permission): void {
    this.run('INSERT OR IGNORE INTO permissions VALUES (@origin, @kind, @signature)', permission)
  }

  remove(permission: Permission): void {
    this.run('DELETE FROM permissions WHERE origin = @origin AND kind = @kind AND signature = @signature', permission)
  }

  signedInSites(): string[] {
    return this.column<string>('SELECT site FROM signed_in_sites')
  }

  addSignedInSite(site: string): void {
    this.run('INSERT OR IGNORE INTO signed_in_sites VALUES (?)', site)
  }

  removeSignedInSite(site: string): void {
    this.run('DELETE FROM signed_in_sites WHERE site = ?', site)
  }
}
