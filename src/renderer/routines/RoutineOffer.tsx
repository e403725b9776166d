import { ListChecks, Repeat } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Offer, Review } from '../../shared/routines/routine.ts'
import { useAsked } from '../commands/queries.ts'
import { setDraft, useDraft } from '../state/draft.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { formatCount } from '../ui/format.ts'
import { runRoutine } from './running.ts'
import './entrances.css'

/** Says when a new task needs no model: a routine does it, or it is written as steps. */
export function RoutineOffer({ text }: { text: string }): ReactNode {
  const match = useAsked('matchTask', text.trim() ? { text } : undefined)
  if (match?.steps) return <StepsNote review={match.steps} />
  return match?.offer ? <OfferCard offer={match.offer} text={text} /> : null
}

function StepsNote({ review: { steps, problems } }: { review: Review }): ReactNode {
  const [problem] = problems
  return (
    <p className="steps-note row hint" role="status">
      <ListChecks />
      {problem ? `Line ${problem.line}: ${problem.message}` : `${formatCount(steps, 'step')}, run with no model`}
    </p>
  )
}

function OfferCard({ offer: { routineId, name, values }, text }: { offer: Offer; text: string }): ReactNode {
  const { error, submit } = useSubmission()

  async function run(): Promise<void> {
    // The card may be a keystroke behind the text.
    const { offer } = await window.errand.call('matchTask', { text })
    if (offer?.routineId !== routineId) return
    await runRoutine(routineId, offer.values)
    if (useDraft.getState().text === text) setDraft('')
  }

  return (
    <section className="routine-offer stack" aria-label="Matching routine">
      <div className="row">
        <Repeat />
        <div className="grow">
          <Clipped text={name} />
          <p className="hint">Needs no model</p>
        </div>
        <button className="button small" onClick={() => submit(run)}>
          Run routine
        </button>
      </div>
      {Object.keys(values).length > 0 && (
        <ul className="chips" aria-label="Its values">
          {Object.entries(values).map(([parameter, value]) => (
            <li key={parameter}>
              {parameter}: <bdi>{value}</bdi>
            </li>
          ))}
        </ul>
      )}
      <ErrorMessage message={error} />
    </section>
  )
}
