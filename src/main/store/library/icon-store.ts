import { Queries } from '../queries.ts'

const SMALL_PICTURE = /^data:image\/[\w.+-]+;base64,[\w+/=]{1,40000}$/

/** One icon for each site in the history or the bookmarks. */
export class IconStore extends Queries {
  save(url: string, icon: string): void {
    const sql =
      'INSERT INTO site_icons VALUES (?, ?) ON CONFLICT DO UPDATE SET icon = excluded.icon WHERE icon != excluded.icon'
    if (SMALL_PICTURE.test(icon)) this.run(sql, new URL(url).origin, icon)
  }

  of(url: string): string | null {
    return this.column<string>('SELECT icon FROM site_icons WHERE origin = ?', new URL(url).origin)[0] ?? null
  }

  /** An icon would otherwise tell of a site that has been forgotten. */
  removeUnused(): void {
    this.run(
      `DELETE FROM site_icons AS icon WHERE NOT EXISTS (SELECT 1 FROM history_pages WHERE origin = icon.origin)
       AND NOT EXISTS (SELECT 1 FROM bookmarks WHERE origin = icon.origin)`,
    )
  }
}
