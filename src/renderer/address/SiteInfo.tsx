import { Info, Laptop, Lock, ShieldAlert, TriangleAlert, type LucideIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ShownAddress } from '../../shared/browser/library.ts'
import type { Security, TabState } from '../../shared/browser/space.ts'
import { send } from '../commands/send.ts'
import { SiteBlocking } from '../page/Blocking.tsx'
import { SiteControls } from '../spaces/settings/SitePermissions.tsx'
import { openOverlay } from '../state/overlay.ts'
import { Popover } from '../ui/floating/Popover.tsx'

const CONNECTIONS: Record<Security | 'none', { icon: LucideIcon; title: string; meaning: string; warning?: string }> = {
  secure: {
    icon: Lock,
    title: 'The connection is secure',
    meaning: 'What you send to this site is encrypted on the way. That does not prove that the site is honest.',
  },
  insecure: {
    icon: TriangleAlert,
    title: 'The connection is not secure',
    meaning: 'Others on the network can read and change this page. Don’t enter passwords or card numbers here.',
    warning: 'Not secure',
  },
  bad_certificate: {
    icon: ShieldAlert,
    title: 'The connection is not secure',
    meaning: 'This site’s certificate cannot be trusted, so someone may be imitating it.',
    warning: 'Not secure',
  },
  local: { icon: Laptop, title: 'This page is on your computer', meaning: 'It did not come over the network.' },
  none: { icon: Info, title: 'There is no connection', meaning: 'The page has not loaded.' },
}

/** The security icon at the start of the address bar, and the popover that explains it. */
export function SiteInfo({ tab, address }: { tab: TabState; address: ShownAddress }): ReactNode {
  const [open, setOpen] = useState(false)
  const security = tab.error && tab.security !== 'bad_certificate' ? 'none' : tab.security
  const { icon: Icon, title, meaning, warning } = CONNECTIONS[security]
  const { subdomain, domain, url } = address

  function clearSite(): void {
    setOpen(false)
    openOverlay({ name: 'clearData', site: domain.replace(/:\d+$/, '') })
  }

  const trigger = (
    <button className={`site-sign ${security}`} aria-label={`About this site: ${warning ?? title}`} title={title}>
      <Icon />
      {warning && <span>{warning}</span>}
    </button>
  )
  return (
    <Popover label="About this site" align="start" trigger={trigger} open={open} onOpenChange={setOpen}>
      <p className="site-host">
        <span className="muted">{subdomain}</span>
        {domain}
      </p>
      <div>
        <h2 className={`row site-connection ${security}`}>
          <Icon /> {title}
        </h2>
        <p className="hint">{meaning}</p>
      </div>
      {security === 'bad_certificate' && !tab.error && (
        <button className="button small" onClick={() => send('restoreCertificateWarning', undefined)}>
          Stop accepting this certificate
        </button>
      )}
      {`${subdomain}${domain}`.includes('xn--') && (
        <p className="hint">This name has letters that could imitate another site’s, so it is shown in coded form.</p>
      )}
      {url.startsWith('http') && <SiteBlocking />}
      {url.startsWith('http') && <SiteControls origin={new URL(url).origin} />}
      {url.startsWith('http') && (
        <button className="button small" onClick={clearSite}>
          Clear this site’s data…
        </button>
      )}
    </Popover>
  )
}
