import fc from 'fast-check'
import { expect, test } from 'vitest'
import { contentOf } from '../../policy/messages/content.ts'
import { fitted } from './facts.ts'
import { LastSaves } from './message-values.ts'

const saved = (state: object, method = 'PUT') =>
  contentOf({ channel: 'fetch', method, url: 'https://app.example/state', body: JSON.stringify(state) })

test('of a whole state, only the value that changed differs', () => {
  const amounts = fc.array(fc.nat(5), { minLength: 1, maxLength: 30 })
  const property = fc.property(amounts, fc.nat(), (paid, pick) => {
    const index = pick % paid.length
    const stateOf = (all: number[]) => ({ people: all.map((amount, id) => ({ name: `Person ${id}`, paid: amount })) })
    const saves = new LastSaves()
    saves.note(saved(stateOf(paid)))
    expect(saves.differences(saved(stateOf(paid.with(index, 99))))).toMatchObject([
      { label: `Person ${index}: Paid`, was: String(paid[index]), value: '99' },
    ])
  })
  fc.assert(property, { seed: 1 })
})

test('a second order is no edit of the first', () => {
  const saves = new LastSaves()
  saves.note(saved({ item: 'Mug', to: 'Ada' }, 'POST'))
  expect(saves.differences(saved({ item: 'Lamp', to: 'Ada' }, 'POST'))).toBeUndefined()
})

test('an edit in a long text is shown wherever it is', () => {
  const text = 'word '.repeat(2000)
  const property = fc.property(fc.nat(text.length), (at) => {
    const { value, omitted } = fitted({ label: 'Text', was: text, value: `${text.slice(0, at)}NEW${text.slice(at)}` })
    expect([value.includes('NEW'), value.length < 100, omitted]).toEqual([true, true, undefined])
  })
  fc.assert(property, { seed: 1 })
})
