import type { Element, Nodes } from 'hast'
import { toJsxRuntime, type Components } from 'hast-util-to-jsx-runtime'
import { createContext, use, useMemo, useState, type ReactNode } from 'react'
import { Fragment, jsx, jsxs } from 'react/jsx-runtime'
import { cellsOf, elementsIn, markedAnswer, marksIn, textOf } from '../../shared/tasks/answer.ts'
import { mostDoubtful, VERDICT_WORDS, type TaskResult } from '../../shared/tasks/result.ts'
import { WebLink } from '../ui/controls/WebLink.tsx'
import { DataTable } from './table/DataTable.tsx'
import { Proof, VERDICT_ICONS } from './Proof.tsx'
import './answer.css'

interface Props {
  taskId: string
  result: TaskResult
}

const AnswerContext = createContext<Props>(undefined!)

/** A value in a sentence. In a table, its row has one button for all its values. */
function Value({ node, children }: { node?: Element; children?: ReactNode }): ReactNode {
  const { result } = use(AnswerContext)
  const [isOpen, setOpen] = useState(false)
  const marks = (node!.properties.dataMarks as number[]).map((index) => result.marks![index]!)
  const { verdict, value } = mostDoubtful(marks)!
  return (
    <Proof result={result} marks={marks} open={isOpen} onOpenChange={setOpen}>
      {/* A button could not wrap with the sentence. */}
      <span
        className="value"
        role="button"
        tabIndex={0}
        data-verdict={verdict}
        aria-label={`${value}: ${VERDICT_WORDS[verdict]}`}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== ' ') return
          event.preventDefault()
          setOpen(true)
        }}
      >
        {children ?? VERDICT_ICONS[verdict]}
      </span>
    </Proof>
  )
}

function CellValue({ node, children }: { node?: Element; children?: ReactNode }): ReactNode {
  const verdict = node!.properties.dataVerdict as keyof typeof VERDICT_WORDS
  if (verdict === 'found' || verdict === 'given') return children
  return (
    <span className="value" data-verdict={verdict} title={VERDICT_WORDS[verdict]}>
      {children ?? VERDICT_ICONS[verdict]}
    </span>
  )
}

function Table({ node }: { node?: Element }): ReactNode {
  const { taskId, result } = use(AnswerContext)
  const rows = useMemo(() => elementsIn(node!, 'tr'), [node])
  const texts = useMemo(() => rows.map((row) => elementsIn(row, 'th', 'td').map(textOf)), [rows])

  function cell(row: number, column: number): ReactNode {
    const { children } = elementsIn(rows[row]!, 'td')[column]!
    return render({ type: 'root', children }, { a: WebLink, mark: CellValue })
  }
  function lead(row: number): ReactNode {
    const marks = marksIn(rows[row]!).map((index) => result.marks![index]!)
    const verdict = mostDoubtful(marks)?.verdict
    return (
      verdict && (
        <Proof result={result} marks={marks}>
          <button
            className="verdict"
            data-verdict={verdict}
            aria-label={`${texts[row]!.find(Boolean)}: ${VERDICT_WORDS[verdict]}`}
          >
            {VERDICT_ICONS[verdict]}
          </button>
        </Proof>
      )
    )
  }
  const saved = (order: number[]): string[][] => cellsOf(order.map((row) => rows[row]!))
  return (
    <DataTable taskId={taskId} rows={texts} cell={cell} lead={result.marks?.length ? lead : undefined} saved={saved} />
  )
}

function render(tree: Nodes, components: Partial<Components>): ReactNode {
  return toJsxRuntime(tree, { Fragment, jsx, jsxs, components, passNode: true })
}

/** The model's Markdown, with each checked value leading to its evidence. */
export function AnswerView({ taskId, result }: Props): ReactNode {
  const context = useMemo(() => ({ taskId, result }), [taskId, result])
  const content = useMemo(() => render(markedAnswer(result), { a: WebLink, mark: Value, table: Table }), [result])
  return (
    <div className="answer" dir="auto">
      <AnswerContext value={context}>{content}</AnswerContext>
    </div>
  )
}
