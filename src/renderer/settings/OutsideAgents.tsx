import { Copy } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { attempt } from '../commands/send.ts'
import { useAppState } from '../state/window.ts'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'
import { McpClients } from './McpClients.tsx'

const CONFIRMATION_MS = 2000

export function OutsideAgents(): ReactNode {
  const { mcpConfig, skillPath } = useAppState((state) => state.outsideAgents)
  const [copied, setCopied] = useState(false)

  useEffect(() => {
    if (!copied) return undefined
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS)
    return () => clearTimeout(timer)
  }, [copied])

  async function copyConfig(): Promise<void> {
    await window.errand.call('copyText', { text: mcpConfig })
    setCopied(true)
  }

  return (
    <SettingsSection
      title="Outside agents"
      description="Another agent, such as a coding assistant, can browse in a Space of its own. Its approvals come to you here, in this window."
    >
      <McpClients />
      <div className="card stack">
        <div className="row">
          <h3 className="grow">MCP configuration, for any other</h3>
          <span className="status done" role="status">
            {copied && 'Copied'}
          </span>
          <button className="button small" onClick={() => attempt(copyConfig)}>
            <Copy /> Copy
          </button>
        </div>
        <pre className="code-block" tabIndex={0}>
          {mcpConfig}
        </pre>
      </div>
      <div className="card stack">
        <h3>Skill file</h3>
        <p className="hint">It teaches an agent that has a terminal how to use Errand.</p>
        <code className="code-block">{skillPath}</code>
      </div>
    </SettingsSection>
  )
}
