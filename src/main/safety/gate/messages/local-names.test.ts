import { expect, test } from 'vitest'
import type { AgentSpace, AgentTab } from '../../../browser/spaces/agent-space.ts'
import { NO_LIMITS } from '../../limits/limits.ts'
import type { Message } from '../../policy/messages/message.ts'
import { Secrets } from '../../secrets/secrets.ts'
import { Logins } from '../logins.ts'
import { Pauses } from '../pauses.ts'
import { Permissions } from '../permissions.ts'
import { MessageGuard } from './message-guard.ts'
import { Refusals } from './refusals.ts'

// These are only strings. Nothing is looked up, and nothing connects.
const ADDRESSES: Record<string, string[]> = {
  'news.example': ['203.0.113.7'],
  'shop.example': ['203.0.113.8'],
  'router.example': ['203.0.113.9', '192.168.1.1'],
  'mapped.example': ['::ffff:127.0.0.1'],
  'wiki.example': ['10.0.0.5'],
}

/** A task that names the wiki has read a page of `from`, which leads to `host`. The user denies everything. */
async function follow(channel: Message['channel'], host: string, from = 'news.example') {
  const { signal } = new AbortController()
  const resolve = async (url: string) => ADDRESSES[new URL(url).hostname] ?? []
  const space = { secrets: new Secrets(), lost: signal, closed: signal, resolve } as unknown as AgentSpace
  const pauses = new Pauses()
  let questions = 0
  pauses.on('raised', ({ id }) => {
    questions++
    pauses.answer(id, { kind: 'denied' })
  })
  const guard = new MessageGuard({
    space,
    pauses,
    permissions: new Permissions([]),
    logins: new Logins(),
    refusals: new Refusals(),
  })
  guard.serve({ limits: { ...NO_LIMITS, sites: ['wiki.example'] }, signal, cwd: '', waitsForUser: true })
  const tab = { url: `https://${from}/` } as AgentTab
  guard.scope.noteSeen(tab.url)
  const mayLeave = await guard.decide({ channel, method: 'GET', url: `http://${host}/`, body: '' }, { jar: '', tab })
  return [mayLeave, questions]
}

test('a public name with a local address asks as a page, and is refused as a frame', async () => {
  expect(await follow('page', 'router.example')).toEqual([false, 1])
  expect(await follow('download', 'mapped.example')).toEqual([false, 1])
  expect(await follow('frame', 'router.example')).toEqual([false, 0])
})

test('a public address, a site that the task names, and a frame in a local page pass', async () => {
  expect(await follow('page', 'shop.example')).toEqual([true, 0])
  expect(await follow('frame', 'shop.example')).toEqual([true, 0])
  expect(await follow('page', 'wiki.example')).toEqual([true, 0])
  expect(await follow('frame', 'router.example', 'wiki.example')).toEqual([true, 0])
})
