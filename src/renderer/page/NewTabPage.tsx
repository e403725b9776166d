import { ArrowRight, Info, Store } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import { go } from '../state/navigation.ts'
import { Logo } from '../ui/Logo.tsx'

interface Props {
  practiceUrl: string
  localPagesOnly: boolean
}

export function NewTabPage({ practiceUrl, localPagesOnly }: Props): ReactNode {
  function openPracticeSite(event: MouseEvent): void {
    event.preventDefault()
    go('openAddress', { address: practiceUrl })
  }

  return (
    <div className="message-page">
      <Logo />
      <h1>Where to?</h1>
      <p>Enter an address above, or write a task and let Errand do the legwork.</p>
      <a
        className="card practice-link"
        href={practiceUrl}
        draggable={false}
        onClick={openPracticeSite}
        onAuxClick={(event) => event.preventDefault()}
      >
        <Store />
        <span className="grow">
          <strong>Open the practice site</strong>
          <span className="hint">A pretend shop, dashboard and inbox on this computer. Nothing there is real.</span>
        </span>
        <ArrowRight />
      </a>
      {localPagesOnly && (
        <p className="engine-notice hint" role="note">
          <Info />
          <span>
            This copy of Errand runs on a fallback engine, where only local pages open. To get the current one, set{' '}
            <code>ELECTRON_MIRROR</code> and start again.
          </span>
        </p>
      )}
    </div>
  )
}
