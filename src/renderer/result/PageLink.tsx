import type { ReactNode } from 'react'
import type { PageVisit } from '../../shared/results/sources.ts'
import { WebLink } from '../ui/controls/WebLink.tsx'

export function PageLink({ page }: { page: PageVisit }): ReactNode {
  return (
    <span className="clip" dir="auto">
      <WebLink href={page.url}>{page.title || page.url}</WebLink>
    </span>
  )
}
