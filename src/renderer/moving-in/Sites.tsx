import { useState, type ReactNode } from 'react'
import type { Survey } from '../../shared/browser/moving-in.ts'
import { SearchField } from '../ui/controls/SearchField.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { OBSTACLES } from './wording.ts'

const SEARCHED_FROM = 7
const MOST_SHOWN = 100

interface Props {
  survey: Survey
  ticked: string[]
  onChange: (ticked: string[]) => void
}

/** None is ticked at first, since each one lets an errand act as the user there. */
export function Sites({ survey: { sites, found }, ticked, onChange }: Props): ReactNode {
  const [query, setQuery] = useState('')
  const matching = sites.filter(({ site }) => site.includes(query.trim().toLowerCase()))
  const tickable = matching.filter(({ obstacle }) => !obstacle).map(({ site }) => site)
  const isTicked = new Set(ticked)
  const areAllTicked = tickable.every((site) => isTicked.has(site))

  function tick(some: string[], isOn: boolean): void {
    const changed = new Set(some)
    onChange([...ticked.filter((site) => !changed.has(site)), ...(isOn ? some : [])])
  }

  return (
    <section className="stack" aria-label="Sign-ins">
      <div className="row">
        <p className="grow">
          <b>Sign-ins</b>{' '}
          <span className="hint">
            {ticked.length > 0 && `${ticked.length} ticked. They replace any sign-in that Errand has there.`}
            {ticked.length === 0 && sites.length > 0 && 'Tick the sites where you want to stay signed in.'}
            {sites.length === 0 && !found.signIns.problem && 'There are none.'}
          </span>
        </p>
        {tickable.length > 1 && (
          <button type="button" className="button small" onClick={() => tick(tickable, !areAllTicked)}>
            {areAllTicked ? 'Untick all' : 'Tick all'}
          </button>
        )}
      </div>
      <ErrorMessage message={found.signIns.problem} />
      {sites.length >= SEARCHED_FROM && (
        <SearchField
          label="Find a site"
          value={query}
          onChange={setQuery}
          // Enter would start the import.
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      {sites.length > 0 && (
        <div className="move-sites">
          {matching.slice(0, MOST_SHOWN).map(({ site, obstacle }) => (
            <label key={site} className="move-choice">
              <input
                type="checkbox"
                disabled={obstacle !== undefined}
                checked={isTicked.has(site)}
                onChange={({ target }) => tick([site], target.checked)}
              />
              <span className="clip">{site}</span>
              {obstacle && <span className="hint">Sign in again here: {OBSTACLES[obstacle]}.</span>}
            </label>
          ))}
          {matching.length === 0 && <p className="hint">No sites match.</p>}
          {matching.length > MOST_SHOWN && (
            <p className="hint">Search to find the other {matching.length - MOST_SHOWN}.</p>
          )}
        </div>
      )}
    </section>
  )
}
