import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { allManifests } from '../../actions/manifest.ts'
import { validate } from './validate.ts'

const SEEDED = { seed: 5, numRuns: 2000 }

test.each([
  ['browser_get_ref', { target: 8 }, { target: '8' }],
  ['click', { target: [320, 240], double: 'True', button: '', modifiers: null }, { target: '320,240', double: true }],
  ['fill', { target: '@4', text: '' }, { target: '@4', text: '' }],
  ['fill', { target: '@4', text: ' 007 ' }, { target: '@4', text: ' 007 ' }],
  ['snapshot', { budget: '0' }, { budget: 0 }],
  ['snapshot', undefined, {}],
  ['upload', { target: '@7', files: '[draft].pdf' }, { target: '@7', files: ['[draft].pdf'] }],
  ['batch', { actions: '[{"action":"tabs"}]' }, { actions: [{ action: 'tabs' }] }],
  ['batch', { actions: { action: 'tabs' } }, { actions: [{ action: 'tabs' }] }],
])('%s takes %j', (action, args, expected) =>
  expect(validate({ action, args })).toEqual({ action: expect.anything(), args: expected }),
)

test.each([
  ['fly', {}, /The actions are navigate/],
  ['click', {}, /^target is missing. click takes target/],
  ['click', '@8', /must be an object/],
  ['click', { target: '@8', force: true }, /force/],
  ['fill', { target: '@4', text: [{}] }, /^text: /],
  ['snapshot', { mode: 'x-ray' }, /interactive/],
  ['snapshot', { budget: '0x10' }, /^budget: /],
])('%s refuses %j', (action, args, advice) =>
  expect(validate({ action, args })).toEqual({ problem: expect.stringMatching(advice) }),
)

describe('for any arguments', () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('@1', 'true', '12', '', 'down', 'x'.repeat(5000)),
  )
  const calls = fc.constantFrom(...allManifests()).chain(({ name, parameters }) => {
    const key = fc.constantFrom(...Object.keys(parameters.properties), '__proto__', 'constructor')
    const args = fc.oneof({ arbitrary: fc.dictionary(key, value, { maxKeys: 3 }), weight: 5 }, value)
    return fc.record({ action: fc.constant(name), args })
  })

  test('a problem is short and says what the action takes, and a valid call stays as it is', () =>
    fc.assert(
      fc.property(calls, (call) => {
        const result = validate(call)
        if ('problem' in result) {
          expect(result.problem).toContain(`${call.action} takes`)
          expect(result.problem.length).toBeLessThan(600)
        } else expect(validate({ ...call, args: result.args })).toEqual(result)
      }),
      SEEDED,
    ))
})
