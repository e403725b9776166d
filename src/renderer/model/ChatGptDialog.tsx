import { UserRound } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ChatGptState, ModelChoice } from '../../shared/model.ts'
import { attempt, send } from '../commands/send.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { Loading } from './Loading.tsx'
import { ModelPicker } from './ModelPicker.tsx'

const DESCRIPTION =
  'Your tasks and the pages that Errand reads for them go to OpenAI, and count against your Plus or Pro plan.'

interface Props {
  choice: ModelChoice
  onClose: () => void
}

/** Opening it starts the sign-in, unless the user is signed in. Closing it cancels that. */
export function ChatGptDialog({ choice, onClose }: Props): ReactNode {
  const close = (): void => {
    send('cancelChatGptSignIn', undefined)
    onClose()
  }
  return (
    <Dialog title="Use your ChatGPT plan" description={DESCRIPTION} onClose={close}>
      <Loading load={() => window.errand.call('getChatGpt', undefined)} waiting="Looking for a sign-in…">
        {(account) => <SignInOrModels initial={account} choice={choice} onClose={close} />}
      </Loading>
    </Dialog>
  )
}

function SignInOrModels({ initial, choice, onClose }: Props & { initial: ChatGptState }): ReactNode {
  const [account, setAccount] = useState(initial)
  const [{ tries, asAnother }, setTry] = useState({ tries: 0, asAnother: false })
  if (account.isSignedIn) return <SignedIn email={account.email} choice={choice} onClose={onClose} />

  const signIn = (): Promise<void> => window.errand.call('signInToChatGpt', { asAnother }).then(setAccount)
  return (
    <>
      <Loading key={tries} load={signIn} waiting="Finish the sign-in in your browser…">
        {() => null}
      </Loading>
      <div className="dialog-actions">
        {account.isKnown && (
          <button className="button" onClick={() => setTry({ tries: tries + 1, asAnother: true })}>
            Use another account
          </button>
        )}
        <button className="button" onClick={() => setTry({ tries: tries + 1, asAnother })}>
          Start again
        </button>
      </div>
    </>
  )
}

function SignedIn({ email, choice, onClose }: Props & { email: string | undefined }): ReactNode {
  const signOut = (): void => attempt(() => window.errand.call('signOutOfChatGpt', undefined).finally(onClose))
  return (
    <>
      <div className="row">
        <UserRound />
        <div className="grow">
          <Clipped text={email ?? 'Signed in'} />
        </div>
        <ManageUsage />
        <button className="button small" onClick={signOut}>
          Sign out
        </button>
      </div>
      <Loading
        load={() => window.errand.call('listModels', { kind: 'chatgpt' })}
        waiting="Asking ChatGPT for its models…"
      >
        {(offer) => (
          <ModelPicker offer={offer} current={choice.kind === 'chatgpt' ? choice : undefined} onChosen={onClose} />
        )}
      </Loading>
    </>
  )
}

export function ManageUsage(): ReactNode {
  return (
    <button className="button small" onClick={() => send('openChatGptUsage', undefined)}>
      Manage usage
    </button>
  )
}
