import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

test('docs/reference.md is current', { timeout: 60_000 }, () => {
  const current = execFileSync(process.execPath, ['scripts/reference.js', '--print'], { encoding: 'utf8' })
  expect(readFileSync('docs/reference.md', 'utf8'), 'Run "node scripts/reference.js"').toBe(current)
})
