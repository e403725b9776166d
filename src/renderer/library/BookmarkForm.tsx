import { useState, type ReactNode } from 'react'
import type { CommandInput } from '../../shared/commands.ts'
import { useLibrary } from '../commands/queries.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { Select } from '../ui/controls/Select.tsx'
import { TextField } from '../ui/controls/TextField.tsx'

export type BookmarkDraft = CommandInput<'saveBookmark'>

interface Props {
  bookmark: BookmarkDraft
  /** The bookmark is of the page that is showing, so the form has no address field and offers to remove it. */
  isBrief?: boolean
  onDone: () => void
}

export function BookmarkForm({ bookmark, isBrief, onDone }: Props): ReactNode {
  const [draft, setDraft] = useState(bookmark)
  const { error, submit, onSubmit } = useSubmission()
  const { id } = bookmark
  const folders = (useLibrary('listFolders', undefined) ?? [])
    .filter(({ path }) => path.every((folder) => folder.id !== id))
    .map((folder) => ({ value: String(folder.id), label: folder.path.map(({ title }) => title).join(' › ') }))

  const save = onSubmit(() => window.errand.call('saveBookmark', draft).then(onDone))
  const remove = (): void => submit(() => window.errand.call('removeBookmark', { id: id! }).then(onDone))

  return (
    <form className="stack" onSubmit={save}>
      <TextField label="Name" dir="auto" value={draft.title} onChange={(title) => setDraft({ ...draft, title })} />
      {draft.url !== null && !isBrief && (
        <TextField
          label="Web address"
          spellCheck={false}
          value={draft.url}
          onChange={(url) => setDraft({ ...draft, url })}
        />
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
