import { TriangleAlert } from 'lucide-react'
import { Component, type ReactNode } from 'react'
import { messageOf } from '../../shared/text/strings.ts'
import { EmptyState } from '../ui/screens/EmptyState.tsx'

/** Keeps a fault in one part of the window from emptying all of it. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {}

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) }
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children
    const retry = (
      <button className="button" onClick={() => this.setState({ fault: undefined })}>
        Try again
      </button>
    )
    return (
      <EmptyState icon={TriangleAlert} title="This part of Errand could not be shown" action={retry}>
        Your tabs and tasks are not affected. <span role="alert">{this.state.fault}</span>
      </EmptyState>
    )
  }
}
