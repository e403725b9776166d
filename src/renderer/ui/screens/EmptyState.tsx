import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface Props {
  icon: LucideIcon
  title: string
  /** A button for the next thing to do. */
  action?: ReactNode
  /** A sentence on what will appear here, and how. */
  children?: ReactNode
}

export function EmptyState({ icon: Icon, title, action, children }: Props): ReactNode {
  return (
    <div className="empty-state">
      <span className="empty-icon">
        <Icon />
      </span>
      <p className="empty-title">{title}</p>
      {children && <p className="muted">{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  )
}
