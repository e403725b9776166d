import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../support/errand.ts'
import { startScriptedModel } from '../support/scripted-model.ts'
import { expect, report, test } from './fixtures.ts'

const PURCHASE = '08c4f8d20f'

test('a task that the release stored can be saved as a routine and followed up', async ({ fresh }) => {
  const errand = fresh()
  copyFileSync(join(ROOT, 'src/main/upgrades/format-3/released-tasks.db'), join(errand.home, 'errand.db'))
  await errand.serve()

  const { steps } = await report(errand, ['routine', 'save', 'Notebook', '--task', PURCHASE])
  expect(steps.slice(1, 4)).toEqual([
    'Click "Add to cart" in the row for "{item}"',
    'Click "Go to checkout"',
    'Click "Pay $6.50"',
  ])

  const answer = 'Order FW-7301 goes to 12 Sample Street, and costs $6.50, not $77.10.'
  const model = await startScriptedModel([0, 1].map(() => () => ['finish', { status: 'done', answer }]))
  const followUp = await report(errand, ['tell', PURCHASE, 'Where does it go?', '--model-url', model.url])
  expect(JSON.stringify(model.requests[0])).toContain('Your order is FW-7301.')
  expect(followUp).toMatchObject({ status: 'done', unverified: ['$77.10'] })
})
