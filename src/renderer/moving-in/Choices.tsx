import { useEffect, useState, type ReactNode } from 'react'
import type { Choice, Survey } from '../../shared/browser/moving-in.ts'
import { DEFAULT_PROFILE } from '../../shared/browser/space.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { useAppState } from '../state/window.ts'
import { Select } from '../ui/controls/Select.tsx'
import { TextField } from '../ui/controls/TextField.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { formatCount } from '../ui/format.ts'
import { Spinner } from '../ui/Spinner.tsx'
import { forgetEndedMove, startMove, useMove } from './move.ts'
import { Sites } from './Sites.tsx'
import { KINDS } from './wording.ts'

const EXTRAS: Choice['also'] = ['passwords', 'bookmarks', 'history']

interface Props {
  sourceId: string
  onClose: () => void
}

export function Choices({ sourceId, onClose }: Props): ReactNode {
  const [look, setLook] = useState<{ survey: Survey } | { problem: string }>()
  useEffect(() => {
    if (look) return
    window.errand.call('surveyOtherProfile', { sourceId }).then(
      (survey) => setLook({ survey }),
      (error: unknown) => setLook({ problem: messageOf(error) }),
    )
  }, [look, sourceId])

  function lookAgain(): void {
    forgetEndedMove()
    setLook(undefined)
  }

  if (!look)
    return (
      <p className="row muted">
        <Spinner /> Looking…
      </p>
    )
  if ('problem' in look) return <ErrorMessage message={look.problem} />
  return <Form sourceId={sourceId} survey={look.survey} onClose={onClose} onLookAgain={lookAgain} />
}

function Form({
  sourceId,
  survey,
  onClose,
  onLookAgain,
}: Props & { survey: Survey; onLookAgain: () => void }): ReactNode {
  const { found, needsPassword } = survey
  const offered = EXTRAS.filter((kind) => found[kind].count > 0 && !found[kind].problem)
  const profiles = useAppState((state) => state.profiles)
  const { isRunning, error } = useMove()
  const [sites, setSites] = useState<string[]>([])
  const [also, setAlso] = useState(offered)
  const [profileId, setProfileId] = useState<string>(DEFAULT_PROFILE)
  const [primaryPassword, setPrimaryPassword] = useState('')

  return (
    <form
      className="stack move-in"
      onSubmit={(event) => {
        event.preventDefault()
        void startMove({ sourceId, profileId, sites, also, primaryPassword })
      }}
    >
      <Sites survey={survey} ticked={sites} onChange={setSites} />
      {profiles.length > 1 && sites.length > 0 && (
        <Select
          label="Profile for the sign-ins"
          value={profileId}
          options={profiles.map(({ id, name }) => ({ value: id, label: `Sign in my profile “${name}”` }))}
          onChange={setProfileId}
        />
      )}
      {EXTRAS.map((kind) => (
        <label key={kind} className="move-choice">
          <input
            type="checkbox"
            disabled={!offered.includes(kind)}
            checked={also.includes(kind)}
            onChange={({ target }) => setAlso(target.checked ? [...also, kind] : also.filter((each) => each !== kind))}
          />
          <b>{KINDS[kind].title}</b>
          <span className={found[kind].problem ? 'hint problem' : 'hint'}>
            {found[kind].problem ?? formatCount(found[kind].count, KINDS[kind].unit)}
          </span>
        </label>
      ))}
      {needsPassword && also.includes('passwords') && (
        <TextField
          type="password"
          label="Firefox’s primary password"
          value={primaryPassword}
          onChange={setPrimaryPassword}
        />
      )}
      <ErrorMessage message={error} />
      <div className="dialog-actions">
        {Object.values(found).some(({ problem }) => problem) && (
          <button type="button" className="button" onClick={onLookAgain}>
            Try again
          </button>
        )}
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button className="button primary" disabled={sites.length + also.length === 0}>
          {isRunning ? 'Reading…' : 'Import'}
        </button>
      </div>
    </form>
  )
}
