import { Hourglass, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Question } from '../../../shared/browser/questions.ts'
import { FEATURES } from '../../spaces/features.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { useArmed } from '../../ui/controls/useArmed.ts'
import type { Asking } from './answering.ts'

export type BarKind = 'permission' | 'hung'

/** These leave the page showing. Chromium takes a hung page for a healthy one as soon as it is hidden. */
export function fitsInBar(question: Question): question is Question & { kind: BarKind } {
  return question.kind === 'permission' || question.kind === 'hung'
}

export function QuestionBar({ question, answer }: Asking<BarKind>): ReactNode {
  const isArmed = useArmed()
  const choices = (no: string, yes: string): ReactNode => (
    <>
      <button className="button small" onClick={() => answer({ agreed: false })}>
        {no}
      </button>
      <button className="button small primary" disabled={!isArmed} onClick={() => answer({ agreed: true })}>
        {yes}
      </button>
    </>
  )

  if (question.kind === 'hung') {
    return (
      <section className="page-bar question-bar" aria-label="Page not responding">
        <Hourglass />
        <p className="grow" role="alert">
          This page isn’t responding. Ending it loses what you have not saved.
        </p>
        {choices('Wait', 'End page')}
      </section>
    )
  }
  const Icon = FEATURES[question.features[0]!].icon
  const wishes = question.features.map((feature) => FEATURES[feature].wish).join(' and ')
  return (
    <section className="page-bar question-bar" aria-label="Permission">
      <Icon />
      <p className="grow" role="alert">
        <strong>{question.site}</strong> wants to {wishes.replace(' and use your', ' and')}.
      </p>
      {choices('Block', 'Allow')}
      <IconButton icon={X} label="Not now" onClick={() => answer()} />
    </section>
  )
}
