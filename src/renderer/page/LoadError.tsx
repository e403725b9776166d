import { CloudOff, Frown, ShieldAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { CRASHED_TAB, explainLoadError } from '../../shared/browser/load-errors.ts'
import type { TabState } from '../../shared/browser/space.ts'
import { send } from '../commands/send.ts'
import { Clipped } from '../ui/Clipped.tsx'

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
      <p className="hint">
        <Clipped text={tab.url} />
        {!isCrash && <code>{code}</code>}
      </p>
    </div>
  )
}
