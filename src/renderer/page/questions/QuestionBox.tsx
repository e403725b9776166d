import { useId, useState, type FormEvent, type ReactNode } from 'react'
import type { Question } from '../../../shared/browser/questions.ts'
import { SavedAnswers } from '../../passwords/SavedAnswers.tsx'
import { TextField } from '../../ui/controls/TextField.tsx'
import { ErrorMessage } from '../../ui/ErrorMessage.tsx'
import { OverPage } from '../../ui/floating/OverPage.tsx'
import { useArmed } from '../../ui/controls/useArmed.ts'
import type { BarKind, QuestionProps } from './QuestionBar.tsx'

type Props = QuestionProps<Exclude<Question['kind'], BarKind>>

interface Wording {
  title: string
  text: string
  yes: string
  no?: string
  /** Saying yes loses something or leaves the browser, so Enter says no. */
  isRisky?: boolean
}

function wordingOf(question: Props['question']): Wording {
  const site = question.site || 'This page'
  switch (question.kind) {
    case 'application':
      return {
        title: 'Open another application?',
        text: `${site} wants to open this link outside Errand:\n${question.url}`,
        yes: 'Open',
        no: 'Cancel',
        isRisky: true,
      }
    case 'passkey':
      return {
        title: `Sign in to ${site}`,
        text: `Use your passkey for ${question.account}?`,
        yes: 'Use it',
        no: question.isLast ? 'Cancel' : 'Another account',
      }
    case 'leave':
      return {
        title: 'Leave this page?',
        text: question.isMove
          ? `In the other profile, ${site} has to load again. What you typed or were shown here will be lost.`
          : `${site} has changes that may not be saved.`,
        yes: 'Leave',
        no: 'Stay',
        isRisky: true,
      }
    case 'resend':
      return {
        title: 'Send the form again?',
        text: `This page is the answer to a form. Reloading sends it to ${site} again, which may repeat an order or a message.`,
        yes: 'Send again',
        no: 'Cancel',
        isRisky: true,
      }
    case 'signIn': {
      const warning = question.isPrivate ? '' : ' The connection is not private, so others could read them.'
      return {
        title: `Sign in to ${site}`,
        text: `It asks for a user name and a password.${warning}`,
        yes: 'Sign in',
        no: 'Cancel',
      }
    }
    default:
      return {
        title: `${site} says`,
        text: question.message,
        yes: 'OK',
        no: question.kind === 'alert' ? undefined : 'Cancel',
      }
  }
}

/** A page's question must not interrupt someone who is writing a task. */
function takeFocus(form: HTMLFormElement | null): void {
  if (document.hasFocus() && document.activeElement?.matches('textarea')) return
  const first = form?.querySelector<HTMLElement>('input, .primary')
  first?.focus()
  if (first instanceof HTMLInputElement) first.select()
}

/** Shows a page's question over that page. Other tabs stay usable. */
export function QuestionBox({ question, answer }: Props): ReactNode {
  const id = useId()
  const isArmed = useArmed()
  const [text, setText] = useState(question.kind === 'prompt' ? question.suggestion : '')
  const [password, setPassword] = useState('')
  const wording = wordingOf(question)

  function agree(event: FormEvent): void {
    event.preventDefault()
    answer({ agreed: true, text, password })
  }

  return (
    <div className="question-backdrop">
      <OverPage />
      <div
        className="floating question"
        role="alertdialog"
        aria-labelledby={`${id}title`}
        aria-describedby={`${id}text`}
        onKeyDown={({ key }) => key === 'Escape' && answer()}
      >
        <form className="stack" ref={takeFocus} onSubmit={agree}>
          <h2 id={`${id}title`}>{wording.title}</h2>
          <p id={`${id}text`} className="question-text" dir="auto" tabIndex={wording.text.length > 300 ? 0 : undefined}>
            {wording.text}
          </p>
          {question.kind === 'prompt' && (
            <TextField bare label="Your answer" dir="auto" value={text} onChange={setText} />
          )}
          {question.kind === 'signIn' && (
            <>
              <ErrorMessage
                message={question.isRepeat ? 'That user name and password were not accepted.' : undefined}
              />
              <SavedAnswers origin={question.origin} />
              <TextField label="User name" value={text} onChange={setText} />
              <TextField label="Password" type="password" value={password} onChange={setPassword} />
            </>
          )}
          <div className="dialog-actions">
            {'message' in question && question.isRepeat && (
              <button type="button" className="button quiet" onClick={() => answer({ agreed: false, silences: true })}>
                Stop these messages
              </button>
            )}
            {wording.no && (
              <button
                type="button"
                className={wording.isRisky ? 'button primary' : 'button'}
                onClick={() => answer({ agreed: false })}
              >
                {wording.no}
              </button>
            )}
            <button className={wording.isRisky ? 'button' : 'button primary'} disabled={wording.isRisky && !isArmed}>
              {wording.yes}
            </button>
          </div>
        </form>
      </div>
    </div>
  )
}
