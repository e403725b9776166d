import type { Outcome } from '../socket/protocol.ts'
import type { ActionResult } from './items.ts'
import { render, renderCoverage } from './render.ts'
import { filesIn, itemOf, itemsOf } from './result.ts'

/** The `data` that the CLI's `--json` and scripts give, in its documented form for each action. */
function dataOf({ items, rows }: ActionResult): unknown {
  const batched = itemsOf(items, 'batched').map(({ result }) => outcomeOf(result))
  if (batched.length > 0) return batched.map(({ status, text, data }) => ({ status, text, data }))
  const [table, form, matches] = [itemOf(items, 'table'), itemOf(items, 'form'), itemOf(items, 'matches')]
  if (table) {
    const { columns } = table
    const records = rows?.map((cells) => Object.fromEntries(columns.map((column, index) => [column, cells[index]])))
    return {
      columns,
      ...(records && { rows: records }),
      coverage: renderCoverage(table),
      complete: table.coverage.complete === true,
    }
  }
  if (form) return { verdict: form.verdict, fields: form.fields }
  if (matches) return { matches: matches.count }
  const [element, acted] = [itemOf(items, 'element')?.element, itemOf(items, 'acted')]
  if (element) return { ...element, attributes: Object.fromEntries(element.attributes ?? []) }
  if (acted?.verb === 'sized') return { width: acted.width, height: acted.height }
  const log = itemOf(items, 'console')?.messages ?? itemOf(items, 'network')?.requests
  return log ?? itemOf(items, 'finding')?.finding ?? itemOf(items, 'tabs')?.tabs
}

/** A result as it leaves Errand for the CLI, a script or an MCP client. */
export function outcomeOf(result: ActionResult): Outcome {
  const { status, items, page, image, changes } = result
  const files = filesIn(items)
  return {
    status,
    text: render(items),
    data: dataOf(result),
    image,
    files: files.length > 0 ? files : undefined,
    page,
    changes,
  }
}
