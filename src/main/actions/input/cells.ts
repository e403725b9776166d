import { quoted } from '../../../shared/results/inert.ts'
import type { Acted, ActionResult } from '../../../shared/results/items.ts'
import { done, itemOf, told } from '../../../shared/results/result.ts'
import { isFormatted } from '../../../shared/text/formatting.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { Target } from '../../page/locate/target.ts'
import type { ActionContext, Steps } from '../action.ts'

/** Edits a data grid's cell as a person does: a double click, the value, and Enter. Each passes the gate by itself. */
export async function editCell(
  { page }: ActionContext,
  steps: Steps,
  cell: Target,
  { action, text }: { action: 'fill' | 'select'; text: string },
): Promise<ActionResult> {
  const { world } = cell
  const refOf = (id: number): string => `@${page.refs.show(world, id)}`
  const before = await cell.call('beginCell', action === 'select')
  if (before.isReadOnly) throw cell.error('unavailable', 'is read-only.', 'Choose another cell.')
  const editor = async (): Promise<number | undefined> => (await world.call('cellState')).editor
  const endEditing = async (key: string): Promise<ActionResult | undefined> =>
    (await editor()) ? steps.run({ action: 'press', args: { key } }) : undefined

  const opened = (await editor())
    ? done()
    : await steps.run({ action: 'click', args: { target: refOf(cell.id), double: true } })
  if (opened.status !== 'done') return opened
  const id = await editor()
  if (!id) {
    const error = cell.error(
      'unsuitable',
      'is a cell that a double click does not let one edit.',
      'It may be read-only.',
    )
    throw error.with({ details: opened.items.filter(({ kind }) => kind !== 'acted' && kind !== 'unchanged') })
  }
  const entered = await steps.run({ action, args: { target: refOf(id), text } })
  const ended = await endEditing(entered.status === 'done' ? 'Enter' : 'Escape')
  if (entered.status !== 'done') return entered
  if (ended && ended.status !== 'done') return ended

  const changes = [entered, ended ?? done()]
    .flatMap(({ items }) => items)
    .filter(({ kind }) => kind !== 'acted' && kind !== 'unchanged')
  const inner = itemOf(entered.items, 'acted')
  const wanted = inner?.verb === 'selected' ? inner.option : text
  const after = await world.call('cellState')
  const isShown =
    !after.editor &&
    after.text !== undefined &&
    (after.text === wanted || isFormatted(after.text, wanted) || (action === 'select' && after.text.includes(wanted)))
  if (!isShown && (after.editor ?? after.text === before.text)) {
    const cause = after.editor ? 'its editor is still open' : `it shows ${quoted(clip(before.text, 60))}`
    throw cell
      .error('no_effect', `did not take ${quoted(clip(text, 60))}: ${cause}.`, 'Check what it accepts.')
      .with({ details: changes })
  }
  const acted: Acted =
    action === 'fill'
      ? { kind: 'acted', verb: 'filled', target: cell.label, wasReplaced: !isShown }
      : { kind: 'acted', verb: 'selected', target: cell.label, option: wanted, isShown }
  return done(...told(acted, ...changes))
}
