import { CloudOff, Frown, ShieldAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { hostOf } from '../../shared/browser/addresses.ts'
import { CRASHED_TAB, explainLoadError, mayBePassed } from '../../shared/browser/load-errors.ts'
import type { TabState } from '../../shared/browser/space.ts'
import { attempt, send } from '../commands/send.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { confirm } from '../ui/floating/confirm.tsx'

async function passWarning(url: string): Promise<void> {
  const description =
    'Someone could be reading or changing what you send, passwords included. Go on only if you know why its certificate is wrong, as with your own router. This lasts until you quit Errand, and agents stay out.'
  if (await confirm({ title: `Open ${hostOf(url)} anyway?`, description, action: 'Accept the risk', danger: true }))
    await window.errand.call('passCertificateWarning', { url })
}

export function LoadError({ tab, code, canAct }: { tab: TabState; code: string; canAct: boolean }): ReactNode {
  const { title, advice } = explainLoadError(code)
  const isCrash = code === CRASHED_TAB
  const isUnsafe = tab.security === 'bad_certificate'
  const Icon = isUnsafe ? ShieldAlert : isCrash ? Frown : CloudOff
  return (
    <div className={isUnsafe ? 'load-error unsafe' : 'load-error'}>
      <span className="empty-icon">
        <Icon />
      </span>
      <div className="stack" role="alert">
        <h1>{title}</h1>
        <p className="muted">{advice}</p>
      </div>
      {canAct && (
        <div className="row">
          {tab.canGoBack && !isCrash && (
            <button className="button" onClick={() => send('travel', { to: 'back' })}>
              Go back
            </button>
          )}
          <button className="button primary" onClick={() => send('travel', { to: 'reload' })}>
            {isCrash ? 'Reload page' : 'Try again'}
          </button>
        </div>
      )}
      {canAct && mayBePassed(code) && (
        <button className="button small quiet" onClick={() => attempt(() => passWarning(tab.url))}>
          Open it anyway…
        </button>
      )}
      <p className="hint">
        <Clipped text={tab.url} />
      </p>
      {!isCrash && (
        <details className="hint">
          <summary>Details</summary>
          <code>{code}</code>
        </details>
      )}
    </div>
  )
}
