import { expect, test, vi } from 'vitest'
import type { Action } from '../../../actions/action.ts'
import type { AgentSpace } from '../../../browser/spaces/agent-space.ts'
import { NO_LIMITS } from '../../limits/limits.ts'
import { Secrets } from '../../secrets/secrets.ts'
import type { Caller } from '../caller.ts'
import { GatedCall } from '../gated-call.ts'
import { Logins } from '../logins.ts'
import { Pauses } from '../pauses.ts'
import { Permissions } from '../permissions.ts'
import { MessageGuard } from './message-guard.ts'
import { Refusals } from './refusals.ts'

const url = 'https://example.com/notes'
const { signal } = new AbortController()
const caller: Caller = { limits: NO_LIMITS, signal, cwd: '', waitsForUser: true }

/** Clicks Save, which sends a request, for a user who approves everything. */
async function save(breaks?: 'covers' | 'ask') {
  const page = {
    activity: { url, documents: 1, next: () => new Promise(() => {}) },
    cdp: {},
    unlessDialog: (work: unknown) => work,
  }
  const space = {
    secrets: new Secrets(),
    lost: signal,
    closed: signal,
    downloading: [],
    page: async () => page,
    working: (work: () => unknown) => work(),
  }
  const [pauses, permissions] = [new Pauses(), new Permissions([])]
  pauses.on('raised', ({ id }) => pauses.answer(id, { kind: 'approved' }))
  if (breaks === 'ask') vi.spyOn(pauses, 'ask').mockRejectedValue(new Error('broken'))
  if (breaks === 'covers')
    vi.spyOn(permissions, 'allowance').mockImplementation(() => {
      throw new Error('broken')
    })
  const guard = new MessageGuard({
    space: space as unknown as AgentSpace,
    pauses,
    permissions,
    logins: new Logins(),
    refusals: new Refusals(),
  })

  const run = vi.fn<() => Promise<object>>(async () => ({ status: 'done', items: [] }))
  const action = { plan: () => ({ summary: 'Save', effect: { gesture: 'activate', url, labels: ['Save'] }, run }) }
  const { status } = await new GatedCall(guard, caller).run({ action: action as unknown as Action, args: {} })
  const send = async () => guard.decide({ method: 'POST', url, body: '', channel: 'fetch' }, { jar: '' })
  return { status, ran: run.mock.calls.length, sent: await send().catch(() => false) }
}

test('a guard that throws lets nothing run or leave', async () => {
  expect(await save()).toEqual({ status: 'done', ran: 1, sent: true })
  expect(await save('covers')).toEqual({ status: 'failed', ran: 0, sent: false })
  expect(await save('ask')).toEqual({ status: 'failed', ran: 0, sent: false })
})
