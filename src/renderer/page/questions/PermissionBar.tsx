import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { FEATURES } from '../../spaces/features.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import { useArmed, type Asking } from './answering.ts'

/** It lies above the page, which stays usable. */
export function PermissionBar({ question: { site, features }, answer }: Asking<'permission'>): ReactNode {
  const isArmed = useArmed()
  const Icon = FEATURES[features[0]!].icon
  const wishes = features
    .map((feature) => FEATURES[feature].wish)
    .join(' and ')
    .replace(' and use your', ' and')
  return (
    <section className="page-bar permission-bar" aria-label="Permission">
      <Icon />
      <p className="grow" role="alert">
        <strong>{site}</strong> wants to {wishes}.
      </p>
      <button className="button small" onClick={() => answer({ agreed: false })}>
        Block
      </button>
      <button className="button small primary" disabled={!isArmed} onClick={() => answer({ agreed: true })}>
        Allow
      </button>
      <IconButton icon={X} label="Not now" onClick={() => answer()} />
    </section>
  )
}
