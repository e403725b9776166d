import { Hourglass, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Question, Reply } from '../../../shared/browser/questions.ts'
import { FEATURES } from '../../spaces/features.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { useArmed } from '../../ui/controls/useArmed.ts'

export interface QuestionProps<Kind extends Question['kind']> {
  question: Question & { kind: Kind }
  answer: (reply?: Reply) => void
}

export type BarKind = 'permission' | 'hung'

/** These questions go in a bar, which leaves the page showing: Chromium takes a hung page for a healthy one as soon as it is hidden. */
export function fitsInBar(question: Question): question is Question & { kind: BarKind } {
  return question.kind === 'permission' || question.kind === 'hung'
}

export function QuestionBar({ question, answer }: QuestionProps<BarKind>): ReactNode {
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
  // Only the camera and the microphone are asked for together, and they share their verb.
  const { icon: Icon, verb } = FEATURES[question.features[0]!]
  const objects = question.features.map((feature) => FEATURES[feature].object).join(' and ')
  return (
    <section className="page-bar question-bar" aria-label="Permission">
      <Icon />
      <p className="grow" role="alert">
        <strong>{question.site}</strong> wants to {verb} {objects}.
      </p>
      {choices('Block', 'Allow')}
      <IconButton icon={X} label="Not now" onClick={() => answer()} />
    </section>
  )
}
