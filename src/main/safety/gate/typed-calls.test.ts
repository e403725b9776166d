import { expect, test } from 'vitest'
import type { ActStep } from '../../../shared/page/element-query.ts'
import { validate } from './validate.ts'
import { actCall, findCall } from '../../actions/intents/typed-calls.ts'

test('a typed step passes the gate whole, and its value stays out of the words', () => {
  const step = {
    verb: 'type',
    target: { name: 'first name', literals: ['the first name'] },
    value: 'hunter2',
  } satisfies ActStep
  const call = actCall(step)
  expect(validate(call)).toMatchObject({ step, args: { text: 'hunter2' } })
  expect((call.args as { intent: string }).intent).not.toContain('hunter2')
  expect(validate(findCall({ kind: 'table' }))).toMatchObject({ step: { target: { kind: 'table' } } })
})

test('a step is no public argument', () => {
  const args = { intent: 'Click "Save"', step: { verb: 'click', target: { name: 'Delete' } } }
  expect(validate({ action: 'act', args })).toHaveProperty('problem')
})
