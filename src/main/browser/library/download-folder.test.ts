import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { DownloadFolder, fileName, partialOf } from './download-folder.ts'

function newFolder() {
  const path = mkdtempSync(join(tmpdir(), 'errand-downloads-'))
  onTestFinished(() => rmSync(path, { recursive: true }))
  let chosen: string | undefined
  return { path, folder: new DownloadFolder(path, { get: () => chosen, set: (value) => void (chosen = value) }) }
}

test.each([
  ['backup.tar.gz', 'backup (1).tar.gz'],
  ['backup.TAR.zst', 'backup (1).TAR.zst'],
  ['backup.tar', 'backup (1).tar'],
  ['helper.user.js', 'helper (1).user.js'],
  ['report 2.1.pdf', 'report 2.1 (1).pdf'],
  ['Dr. No', 'Dr. No (1)'],
  ['../.profile', '_ (1).profile'],
  ['nul.txt. ', '_nul (1).txt'],
  ['...', 'download (1)'],
])('a second %s is named %s', (suggested, name) => expect(fileName(suggested, 1)).toBe(name))

test('any name fits a file system, stays in its folder and keeps its extension', () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), (stem) => {
    const name = fileName(`a${stem}.pdf`, 999)
    expect(Buffer.byteLength(partialOf(name))).toBeLessThanOrEqual(255)
    expect(name).toMatch(/^a[^/\\\p{C}]*\.pdf$/u)
  })
  fc.assert(property, { seed: 20 })
})

test('a file that appears under the same name during a download is not replaced', async () => {
  const { path, folder } = newFolder()
  const [first, second] = [folder.reserve('a.txt'), folder.reserve('A.txt')]
  writeFileSync(partialOf(first), 'downloaded')
  writeFileSync(partialOf(second), 'half')
  writeFileSync(first, 'mine')
  expect(basename(await folder.finish(first))).toBe('a (2).txt')
  await folder.abandon(second)
  expect(readdirSync(path).toSorted()).toEqual(['a (2).txt', 'a.txt'])
  expect(readFileSync(first, 'utf8')).toBe('mine')
})

test('a folder that cannot hold files is refused', () => {
  const { path, folder } = newFolder()
  writeFileSync(join(path, 'file'), '')
  for (const name of ['file', 'missing']) expect(() => folder.choose(join(path, name))).toThrow('cannot save files')
  expect(folder.state).toEqual({ path })
})
