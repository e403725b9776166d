import type { Bookmark, Folder, Place } from '../../../shared/browser/library.ts'
import { Queries, type MergeCounts } from '../queries.ts'
import { pageWords, queryWords } from './search-words.ts'

/** A bookmark or a folder as a file holds it. */
export type BookmarkNode =
  { title: string; url: string; addedAt?: number; icon?: string } | { title: string; children: BookmarkNode[] }

type Draft = Pick<Bookmark, 'folderId' | 'title' | 'url'> & { id?: number; addedAt?: number }

const BOOKMARKS =
  'SELECT id, folder_id AS folderId, title, url, icon FROM bookmarks LEFT JOIN site_icons USING (origin)'
const FOLDERS = `${BOOKMARKS} WHERE url IS NULL ORDER BY position`

function columnsOf(title: string, url: string | null): (string | null)[] {
  return [title, url, url && new URL(url).origin, pageWords(title, url)]
}

export class BookmarkStore extends Queries {
  inFolder(folderId: number | null, limit: number): Bookmark[] {
    return this.rows(`${BOOKMARKS} WHERE folder_id IS ? ORDER BY position LIMIT ?`, folderId, limit)
  }

  /** Newest first, and without folders. */
  matching(query: string, limit: number): (Bookmark & Place)[] {
    const starts = queryWords(query).map((word) => ` ${word}`)
    if (starts.length === 0 && query.trim()) return []
    const conditions = starts.map(() => 'AND instr(words, ?)').join(' ')
    return this.rows(`${BOOKMARKS} WHERE +url NOT NULL ${conditions} ORDER BY id DESC LIMIT ?`, ...starts, limit)
  }

  at(url: string): Bookmark | undefined {
    return this.rows<Bookmark>(`${BOOKMARKS} WHERE url = ? LIMIT 1`, url)[0]
  }

  /** Every folder, each straight before the folders inside it. */
  folders(): Folder[] {
    const inside = Map.groupBy(this.rows<Bookmark>(FOLDERS), ({ folderId }) => folderId)
    const below = (parent: number | null, above: Folder['path']): Folder[] =>
      (inside.get(parent) ?? []).flatMap(({ id, title }) => {
        const path = [...above, { id, title }]
        return [{ id, path }, ...below(id, path)]
      })
    return below(null, [])
  }

  save(draft: Draft): Bookmark {
    if (draft.folderId !== null) {
      const folder = this.folders().find(({ id }) => id === draft.folderId)
      if (!folder) throw new Error('That folder has been deleted.')
      if (folder.path.some(({ id }) => id === draft.id)) throw new Error('A folder cannot go inside itself.')
    }
    return this.get(draft.id === undefined ? this.add(draft) : this.change(draft.id, draft))
  }

  /** Swaps the bookmark with its neighbour in the folder. */
  move(id: number, by: 1 | -1): void {
    const sql = 'SELECT id, position FROM bookmarks WHERE folder_id IS ? ORDER BY position'
    const siblings = this.rows<{ id: number; position: number }>(sql, this.get(id).folderId)
    const index = siblings.findIndex((each) => each.id === id)
    const other = siblings[index + by]
    if (!other) return
    const sum = siblings[index]!.position + other.position
    this.run('UPDATE bookmarks SET position = ? - position WHERE id IN (?, ?)', sum, id, other.id)
  }

  remove(id: number): void {
    this.run('DELETE FROM bookmarks WHERE id = ?', id)
  }

  tree(folderId: number | null = null): BookmarkNode[] {
    const sql = 'SELECT id, title, url, added_at AS addedAt FROM bookmarks WHERE folder_id IS ? ORDER BY position'
    return this.rows<Bookmark & { addedAt: number }>(sql, folderId).map(({ id, title, url, addedAt }) =>
      url === null ? { title, children: this.tree(id) } : { title, url, addedAt },
    )
  }

  /** Adds the pages that are not bookmarked yet, wherever the user has since moved them, and the folders they need. */
  merge(nodes: BookmarkNode[]): MergeCounts {
    const counts = { added: 0, known: 0 }
    this.atomically(() => [...this.merging(nodes, counts)])
    return counts
  }

  /** The same as `merge`, in short transactions. */
  async mergeInSlices(nodes: BookmarkNode[], counts: MergeCounts): Promise<void> {
    await this.inSlices(this.merging(nodes, counts))
  }

  private *merging(nodes: BookmarkNode[], counts: MergeCounts): Generator<void> {
    const before = new Set(this.column<string>('SELECT url FROM bookmarks WHERE url NOT NULL'))
    const folders = new Map(this.rows<Bookmark>(FOLDERS).map(({ id, folderId, title }) => [`${folderId} ${title}`, id]))
    const folderNamed = (title: string, folderId: number | null): number => {
      const key = `${folderId} ${title}`
      if (!folders.has(key)) folders.set(key, this.add({ folderId, title, url: null }))
      return folders.get(key)!
    }
    const add = this.add.bind(this)
    function* addAll(children: BookmarkNode[], folder: () => number | null): Generator<void> {
      const here = new Set<string>()
      for (const node of children) {
        if ('children' in node) {
          let id: number | undefined
          yield* addAll(node.children, () => (id ??= folderNamed(node.title, folder())))
        } else if (before.has(node.url) || here.has(node.url)) counts.known++
        else {
          add({ ...node, folderId: folder() })
          here.add(node.url)
          counts.added++
        }
        yield
      }
    }
    yield* addAll(nodes, () => null)
  }

  private get(id: number): Bookmark {
    const [bookmark] = this.rows<Bookmark>(`${BOOKMARKS} WHERE id = ?`, id)
    if (!bookmark) throw new Error('That bookmark has been deleted.')
    return bookmark
  }

  private add({ folderId, title, url, addedAt = Date.now() }: Draft): number {
    return this.insert(
      `INSERT INTO bookmarks (folder_id, position, title, url, origin, words, added_at) VALUES (?, ?, ?, ?, ?, ?, ?)`,
      folderId,
      this.lastPlaceIn(folderId),
      ...columnsOf(title, url),
      addedAt,
    )
  }

  private change(id: number, { folderId, title, url }: Draft): number {
    if (this.get(id).folderId !== folderId)
      this.run(
        'UPDATE bookmarks SET folder_id = ?, position = ? WHERE id = ?',
        folderId,
        this.lastPlaceIn(folderId),
        id,
      )
    this.run(
      'UPDATE bookmarks SET title = ?, url = ?, origin = ?, words = ? WHERE id = ?',
      ...columnsOf(title, url),
      id,
    )
    return id
  }

  private lastPlaceIn(folderId: number | null): number {
    return this.column<number>(
      'SELECT coalesce(max(position), 0) + 1 FROM bookmarks WHERE folder_id IS ?',
      folderId,
    )[0]!
  }
}
