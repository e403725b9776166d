import { Pencil } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskResult } from '../../shared/result.ts'
import type { Task } from '../../shared/task.ts'
import { editInComposer } from '../state/draft.ts'
import { formatCount, formatDuration } from '../ui/format.ts'
import { Answer } from './Answer.tsx'
import { EvidenceItem, UnverifiedValues } from './Evidence.tsx'
import { FileItem } from './FileItem.tsx'
import { PageLink } from './PageLink.tsx'
import './result.css'

function describeUsage({ usage, startedAt, endedAt = startedAt }: Task): string {
  return [
    formatDuration(endedAt - startedAt),
    formatCount(usage.modelCalls, 'model call'),
    `${formatCount(usage.inputTokens, 'token')} in, ${usage.outputTokens.toLocaleString('en')} out`,
  ].join(' · ')
}

export function Result({ task, result }: { task: Task; result: TaskResult }): ReactNode {
  return (
    <section className="result stack" aria-label="Result">
      <div className="card stack result-card" data-status={task.status}>
        <Answer markdown={result.answer} />
        {result.unverified.length > 0 && <UnverifiedValues values={result.unverified} />}
        {task.status !== 'done' && (
          <button className="button" onClick={() => editInComposer(task.text)}>
            <Pencil /> Edit and try again
          </button>
        )}
      </div>
      <TitledList title="Files">
        {task.files.map((file, index) => (
          <FileItem key={index} taskId={task.id} file={file} />
        ))}
      </TitledList>
      <TitledList title="Evidence">
        {result.evidence.map((evidence, index) => (
          <EvidenceItem key={index} evidence={evidence} />
        ))}
      </TitledList>
      <TitledList title="Pages visited">
        {task.pages.map((page) => (
          <li key={page.url}>
            <PageLink page={page} />
            <span className="clip hint">{page.url}</span>
          </li>
        ))}
      </TitledList>
      <div className="hint">
        <p>{task.model}</p>
        <p>{describeUsage(task)}</p>
      </div>
    </section>
  )
}

function TitledList({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null
  return (
    <div className="stack">
      <h3 className="section-title">{title}</h3>
      <ul className="stack" aria-label={title}>
        {children}
      </ul>
    </div>
  )
}
