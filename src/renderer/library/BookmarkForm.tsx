import { useState, type FormEvent, type ReactNode } from 'react'
import type { CommandInput } from '../../shared/commands.ts'
import { useLibrary } from '../state/answers.ts'
import { useSubmission } from '../state/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { Select } from '../ui/controls/Select.tsx'

export type BookmarkDraft = CommandInput<'saveBookmark'>

interface Props {
  bookmark: BookmarkDraft
  /** For the page that is showing: there is no address to change, and the bookmark can be removed. */
  isBrief?: boolean
  onDone: () => void
}

export function BookmarkForm({ bookmark, isBrief, onDone }: Props): ReactNode {
  const [draft, setDraft] = useState(bookmark)
  const { error, submit } = useSubmission()
  const { id } = bookmark
  const folders = (useLibrary('listFolders', undefined) ?? [])
    .filter(({ path }) => path.every((folder) => folder.id !== id))
    .map((folder) => ({ value: String(folder.id), label: folder.path.map(({ title }) => title).join(' › ') }))

  function save(event: FormEvent): void {
    event.preventDefault()
    submit(() => window.errand.call('saveBookmark', draft).then(onDone))
  }

  const remove = (): void => submit(() => window.errand.call('removeBookmark', { id: id! }).then(onDone))

  return (
    <form className="stack" onSubmit={save}>
      <label className="labelled">
        Name
        <input
          className="field"
          dir="auto"
          value={draft.title}
          onChange={({ target }) => setDraft({ ...draft, title: target.value })}
        />
      </label>
      {draft.url !== null && !isBrief && (
        <label className="labelled">
          Web address
          <input
            className="field"
            spellCheck={false}
            value={draft.url}
            onChange={({ target }) => setDraft({ ...draft, url: target.value })}
          />
        </label>
      )}
      <label className="labelled">
        Folder
        <Select
          label="Folder"
          value={String(draft.folderId ?? '')}
          options={[{ value: '', label: 'All bookmarks' }, ...folders]}
          onChange={(value) => setDraft({ ...draft, folderId: value ? Number(value) : null })}
        />
      </label>
      <ErrorMessage message={error} />
      <div className="dialog-actions">
        <button type="button" className="button" onClick={isBrief ? remove : onDone}>
          {isBrief ? 'Remove' : 'Cancel'}
        </button>
        <button className="button primary">{isBrief ? 'Done' : 'Save'}</button>
      </div>
    </form>
  )
}
