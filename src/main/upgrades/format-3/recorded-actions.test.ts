import { expect, test } from 'vitest'
import { withRecordedAction } from './recorded-actions.ts'

const converted = (deed: unknown) => withRecordedAction({ type: 'step_started', deed })

test("the words for a step's elements become queries", () => {
  const deed = { args: { target: '@1' }, target: '"Card" in the row for "A \\"B\\""', to: 'the second list' }
  expect(converted(deed)).toEqual({
    type: 'step_started',
    recorded: {
      args: { target: '@1' },
      target: { name: 'Card', quoted: true, row: 'A "B"' },
      to: { kind: 'list', ordinal: 2 },
    },
  })
})

test('a step with no deed, or with damaged words, still opens', () => {
  expect(converted(undefined)).toEqual({ type: 'step_started' })
  expect(converted({ args: {}, target: '"Open', to: 7, isSecret: true }).recorded).toEqual({ args: {}, isSecret: true })
})
