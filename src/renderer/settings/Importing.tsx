import { CircleCheck } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useSubmission } from '../commands/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { formatCount } from '../ui/format.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

const WHERE_TO_EXPORT = {
  Chrome: 'Bookmark manager › ⋮ › Export bookmarks. Password Manager › Settings › Export passwords.',
  Firefox: 'Manage bookmarks › Import and Backup › Export Bookmarks to HTML. Passwords › ⋯ › Export Passwords.',
  Safari: 'File › Export. If that gives you a ZIP archive, unpack it first.',
}

/** Returns the lines of a report, or nothing when the file dialog is cancelled. */
async function importFile(command: 'importBookmarks' | 'importPasswords'): Promise<string[] | undefined> {
  const report = await window.errand.call(command, undefined)
  if (!report) return undefined
  const noun = command === 'importBookmarks' ? 'bookmark' : 'login'
  return [`Imported ${formatCount(report.added, noun)} from ${report.file}.`, ...report.notes]
}

async function exportBookmarks(): Promise<string[] | undefined> {
  const file = await window.errand.call('exportBookmarks', undefined)
  return file ? [`Saved your bookmarks as ${file}.`] : undefined
}

export function Importing(): ReactNode {
  const { error, submit } = useSubmission()
  const [[headline, ...notes], setReport] = useState<string[]>([])
  const button = (words: string, label: string, work: () => Promise<string[] | undefined>): ReactNode => {
    const start = (): void => {
      setReport([])
      submit(async () => setReport((await work()) ?? []))
    }
    return (
      <button className="button" aria-label={label} onClick={start}>
        {words}…
      </button>
    )
  }
  return (
    <>
      <SettingsSection title="Import and export" description="Importing a file again adds only what is new.">
        <ul className="list">
          <ListRow title="Bookmarks" detail="An HTML file">
            {button('Export', 'Export bookmarks', exportBookmarks)}
            {button('Import', 'Import bookmarks', () => importFile('importBookmarks'))}
          </ListRow>
          <ListRow title="Passwords" detail="A CSV file">
            {button('Import', 'Import passwords', () => importFile('importPasswords'))}
          </ListRow>
        </ul>
        <ErrorMessage message={error} />
        <div className="import-report" role="status">
          {headline && (
            <p className="row">
              <CircleCheck /> <span>{headline}</span>
            </p>
          )}
          {notes.map((note) => (
            <p key={note} className="hint">
              {note}
            </p>
          ))}
        </div>
      </SettingsSection>
      <SettingsSection title="Getting the files from another browser">
        <ul className="list">
          {Object.entries(WHERE_TO_EXPORT).map(([browser, steps]) => (
            <ListRow key={browser} title={browser} detail={steps} />
          ))}
        </ul>
      </SettingsSection>
    </>
  )
}
