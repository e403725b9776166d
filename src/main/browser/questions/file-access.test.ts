import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { FileAccess } from './file-access.ts'

test('a site writes unasked only to a file that was empty when it got it', () => {
  const folder = mkdtempSync(join(tmpdir(), 'errand-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const filePath = join(folder, 'drawing.svg')
  const files = new FileAccess()
  const mayWrite = (origin: string, path = filePath) =>
    files.needsNoAsking(origin, { filePath: path, fileAccessType: 'writable' })

  expect([mayWrite('a'), mayWrite('a', folder)]).toEqual([false, false])
  writeFileSync(filePath, '')
  expect(mayWrite('a')).toBe(true)
  writeFileSync(filePath, '<svg/>')
  expect([mayWrite('a'), mayWrite('b')]).toEqual([true, false])
  expect(files.needsNoAsking('b', { filePath, fileAccessType: 'readable' })).toBe(true)
})
