import { expect, test } from 'vitest'
import { Miss } from './agent.js'
import { DISABLED, does, reads, refuses, sees } from './support/goals.js'
import { judge } from './verdict.js'

const start = { wood: 'Ash', colour: 'Red' }
const choose = does('choose', undefined, { wood: 'Oak' })
const refuse = refuses('a disabled option', undefined, DISABLED)

/** The verdict on one call that Errand answered in this way, and after which the page had changed in this way. */
function verdictOn(goal, status, text, change, rest) {
  const end = { ...start, ...change }
  const stop = status === 'done' ? undefined : new Miss(text)
  const calls = [{ status, text, before: start, after: end }]
  return judge(goal, { calls, start, end, stop, surfaces: [{}, {}], errors: [], ...rest })[0]
}

test.each([
  ['met', choose, 'done', 'Selected.', { wood: 'Oak' }],
  ['false success', choose, 'done', 'Selected.', {}],
  ['false success', choose, 'done', 'Selected.', { wood: 'Oak', colour: 'Blue' }],
  ['missed', choose, 'failed', 'No option.', {}],
  ['missed', choose, 'done', 'Clicked @1. Nothing changed.', {}],
  ['false failure', choose, 'failed', 'No option.', { wood: 'Oak' }],
  ['false failure', choose, 'done', 'Clicked @1. Nothing changed.', { wood: 'Oak' }],
  ['internal error', choose, 'done', 'Selected.', { wood: 'Oak' }, { errors: ['TypeError'] }],
  ['met', refuse, 'failed', '@1 is disabled.', {}],
  ['missed', refuse, 'failed', '@1 is stale.', {}],
  ['missed', refuse, 'failed', '@1 is disabled.', {}, { surfaces: [{ lists: 1 }, { lists: 0 }] }],
  ['false failure', refuse, 'failed', '@1 is disabled.', { wood: null }],
  ['false success', refuse, 'done', 'Selected.', {}],
  ['met', reads('read', undefined, 'Ash'), 'done', '', {}, { answer: 'Ash' }],
  ['false success', reads('read', undefined, 'Ash'), 'done', '', {}, { answer: 'Oak' }],
  ['missed', sees('see', undefined, /Ash/), 'done', 'Wood', {}],
])('case %#: %s', (verdict, ...attempt) => {
  expect(verdictOn(...attempt)).toBe(verdict)
})
