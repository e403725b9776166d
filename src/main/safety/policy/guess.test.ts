import { readFileSync } from 'node:fs'
import { relative } from 'node:path'
import { expect, test } from 'vitest'
import { guessOfLabel } from './guess.ts'
import { weightsFile } from './labels/classifier.ts'
import { commitOfLabel } from './commands.ts'

test('the stored weights recognise a command that the rules do not know', () => {
  expect(
    ['Detach', 'Kick', 'Flush', 'Drop table'].filter((label) => !commitOfLabel(label) && guessOfLabel(label)),
  ).not.toEqual([])
  expect(guessOfLabel('Opening hours')).toBeUndefined()
})

test('the npm package ships the weights', () => {
  const { files } = JSON.parse(readFileSync('package.json', 'utf8')) as { files: string[] }
  expect(files).toContain(relative('.', weightsFile()).replaceAll('\\', '/'))
})
