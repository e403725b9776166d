import type { ReactNode } from 'react'

interface Props {
  title: string
  description?: ReactNode
  /** A button beside the title. */
  action?: ReactNode
  children?: ReactNode
}

export function SettingsSection({ title, description, action, children }: Props): ReactNode {
  return (
    <section className="settings-section stack" aria-label={title}>
      <div className="row">
        <div className="grow">
          <h2>{title}</h2>
          {description && <p className="hint">{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  )
}
