import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { reduceTask } from '../../../shared/tasks/task.ts'
import { exportTask } from './export.ts'

test('a report shows no card number from an older log or from a saved table', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'errand-export-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = join(folder, 'cards.csv')
  writeFileSync(path, 'Card,Number\n5555555555554444,5555555555554445\n')
  const origin = { text: 'Check 4012 8888 8888 1881', spaceId: 's', model: 'm', limits: [] }
  const created = reduceTask('t', undefined, { type: 'created', at: 0, ...origin })
  const task = reduceTask('t', created, { type: 'file_saved', at: 1, file: { path, bytes: 46 } })

  const { name, content } = await exportTask({ get: () => task, picture: () => undefined }, 't', 'html')
  expect(name + content).not.toMatch(/8888|5555555555554444/)
  for (const shown of ['•••• 1881', '•••• 4444', '5555555555554445']) expect(content).toContain(shown)
})
