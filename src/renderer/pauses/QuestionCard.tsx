import { MessageCircleQuestionMark } from 'lucide-react'
import { useState, type ReactNode, type SubmitEvent } from 'react'
import { send } from '../commands/send.ts'
import { TextField } from '../ui/controls/TextField.tsx'
import { PauseCard, type PauseProps } from './PauseCard.tsx'

export function QuestionCard({ pause, space }: PauseProps<'question'>): ReactNode {
  const [text, setText] = useState('')

  function answer(event: SubmitEvent): void {
    event.preventDefault()
    send('reply', { pauseId: pause.id, text: text.trim() })
  }

  return (
    <PauseCard pause={pause} space={space} label="Question" icon={MessageCircleQuestionMark} reason="The agent asks">
      <form className="row" onSubmit={answer}>
        <TextField bare dir="auto" label="Your answer" placeholder="Your answer" value={text} onChange={setText} />
        <button className="button primary" disabled={!text.trim()}>
          Answer
        </button>
      </form>
    </PauseCard>
  )
}
