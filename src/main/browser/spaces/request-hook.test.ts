import { expect, test, vi } from 'vitest'
import { judgeRequests } from './request-hook.ts'

vi.mock('electron', () => ({}))

function broken(): never {
  throw new Error('broken')
}

function isCancelled(judge) {
  return new Promise((resolve) => {
    const details = { id: 1, method: 'POST', url: 'https://example.com/', resourceType: 'ping' }
    const webRequest = {
      onBeforeRequest: (_, listener) => listener(details, ({ cancel }) => resolve(cancel)),
      onBeforeSendHeaders() {},
    }
    judgeRequests({ webRequest }, 'jar', () => judge, broken, { blocks: () => false })
  })
}

test('a judge that throws, rejects or is not there yet denies', async () => {
  expect(await isCancelled({ decide: () => true })).toBe(false)
  for (const judge of [{ decide: broken }, { decide: async () => broken() }, undefined])
    expect(await isCancelled(judge)).toBe(true)
})
