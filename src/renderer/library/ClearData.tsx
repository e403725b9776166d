import { useState, type ReactNode } from 'react'
import { CLEARABLE, type Clearable } from '../../shared/browser/library.ts'
import { closeOverlay } from '../state/overlay.ts'
import { toast } from '../state/toast.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { TextField } from '../ui/controls/TextField.tsx'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { Select } from '../ui/controls/Select.tsx'
import './library.css'

const hoursAgo = (hours: number): number => Date.now() - hours * 3600_000

const EXTENTS = [
  { value: 'hour', label: 'The last hour', hours: 1 },
  { value: 'day', label: 'The last 24 hours', hours: 24 },
  { value: 'week', label: 'The last 7 days', hours: 7 * 24 },
  { value: 'month', label: 'The last 4 weeks', hours: 28 * 24 },
  { value: 'all', label: 'All time' },
  { value: 'site', label: 'One site' },
]

/** `byTime` replaces the detail for what cannot be cleared by time. */
const KINDS: Record<Clearable, { title: string; detail: string; byTime?: string }> = {
  history: { title: 'History', detail: 'Visited pages, closed tabs and archived Spaces.' },
  siteData: {
    title: 'Cookies and site data',
    detail: 'Signs you out.',
    byTime:
      'These have no dates. Each site that you or a task used in this time loses all of its own, which signs you out there.',
  },
  cache: { title: 'Cache', detail: 'Stored pictures and files.', byTime: 'It has no dates, so all of it goes.' },
  downloads: { title: 'Downloads list', detail: 'The files themselves stay.' },
  permissions: {
    title: 'Site permissions',
    detail: 'Your answers about the camera, location and the like.',
    byTime: 'They have no dates, so all of them go.',
  },
  actions: { title: 'Remembered buttons', detail: 'Where Errand has found buttons and fields before.' },
}

export function ClearData({ site: givenSite }: { site?: string }): ReactNode {
  const [extent, setExtent] = useState(givenSite === undefined ? 'hour' : 'site')
  const [site, setSite] = useState(givenSite ?? '')
  const [what, setWhat] = useState<Clearable[]>(
    givenSite === undefined ? ['history', 'cache'] : ['history', 'siteData', 'cache'],
  )
  const { isPending, error, onSubmit } = useSubmission()
  const hours = EXTENTS.find(({ value }) => value === extent)?.hours

  async function clear(): Promise<void> {
    await window.errand.call('clearData', {
      what,
      since: hours && hoursAgo(hours),
      site: extent === 'site' ? site : undefined,
    })
    closeOverlay()
    toast('Browsing data cleared')
  }

  return (
    <Dialog
      title="Clear browsing data"
      description="In every profile. Bookmarks, saved logins and tasks stay."
      onClose={closeOverlay}
    >
      <form className="stack clear-data" onSubmit={onSubmit(clear)}>
        <div className="row">
          <Select label="Clear data from" value={extent} options={EXTENTS} onChange={setExtent} />
          {extent === 'site' && (
            <TextField bare className="grow" label="Site" placeholder="example.com" value={site} onChange={setSite} />
          )}
        </div>
        {extent === 'site' && <p className="hint">This covers the whole site, with all of its subdomains.</p>}
        {CLEARABLE.map((kind) => (
          <label key={kind}>
            <input
              type="checkbox"
              checked={what.includes(kind)}
              onChange={({ target }) =>
                setWhat(target.checked ? [...what, kind] : what.filter((each) => each !== kind))
              }
            />
            {KINDS[kind].title}
            <span className="hint">{(hours && KINDS[kind].byTime) || KINDS[kind].detail}</span>
          </label>
        ))}
        <ErrorMessage message={error} />
        <div className="dialog-actions">
          <button type="button" className="button" onClick={closeOverlay}>
            Cancel
          </button>
          <button className="button danger" disabled={what.length === 0}>
            {isPending ? 'Clearing…' : 'Clear'}
          </button>
        </div>
      </form>
    </Dialog>
  )
}
