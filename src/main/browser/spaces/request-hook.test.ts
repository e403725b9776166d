import { expect, test } from 'vitest'
import { denyingOnFailure } from './request-hook.ts'

function broken(): never {
  throw new Error('broken')
}

test('a judge that throws or rejects denies', async () => {
  expect(await denyingOnFailure(() => true)).toBe(true)
  expect(await denyingOnFailure(broken)).toBe(false)
  expect(await denyingOnFailure(async () => broken())).toBe(false)
})
