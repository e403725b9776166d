import type { Session } from 'electron'
import { expect, test } from 'vitest'
import { judgeRequests, type RequestJudge } from './request-hook.ts'

/** What Electron is told about one POST. */
function answerOf(judge: RequestJudge): Promise<unknown> {
  const details = { method: 'POST', url: 'https://example.com/pay', resourceType: 'xhr' }
  return new Promise((answer) => {
    const onBeforeRequest = (_: unknown, listener: (...args: unknown[]) => void): void => listener(details, answer)
    judgeRequests({ webRequest: { onBeforeRequest } } as unknown as Session, judge)
  })
}

function broken(): never {
  throw new Error('broken')
}

test('a judge that throws or rejects denies', async () => {
  expect(await answerOf(() => true)).toEqual({ cancel: false })
  expect(await answerOf(broken)).toEqual({ cancel: true })
  expect(await answerOf(async () => broken())).toEqual({ cancel: true })
})
