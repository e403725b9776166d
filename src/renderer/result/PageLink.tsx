import type { ReactNode } from 'react'
import type { PageVisit } from '../../shared/task.ts'
import { WebLink } from '../ui/WebLink.tsx'

export function PageLink({ page }: { page: PageVisit }): ReactNode {
  return (
    <span className="clip" dir="auto">
      <WebLink href={page.url}>{page.title || page.url}</WebLink>
    </span>
  )
}
