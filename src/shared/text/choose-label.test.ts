import fc from 'fast-check'
import { expect, test } from 'vitest'
import { chooseByLabel } from './choose-label.ts'

const SEEDED = { seed: 5, numRuns: 500 }
const word = fc.constantFrom('New', 'new', 'York', 'Yorkshire', 'C++', '(1)', '1', '10', '[a', 'é', '\\', '$5')
const label = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(' '))
const options = fc.uniqueArray(fc.record({ label, value: word }), { minLength: 1, selector: (each) => each.label })

function choose(among: { label: string; value: string }[], wanted: string) {
  return chooseByLabel(
    among,
    wanted,
    (each) => each.label,
    (each) => each.value,
  )
}

test('an exact label wins over any value or longer label', () => {
  const property = fc.property(options, fc.nat(), (all, index) => {
    const wanted = all[index % all.length]
    expect(choose(all, ` ${wanted.label} `)).toEqual({ chosen: wanted })
  })
  fc.assert(property, SEEDED)
})

test('two equal labels are ambiguous', () => {
  const property = fc.property(options, (all) => {
    expect(choose([...all, { ...all[0] }], all[0].label)).toEqual({ problem: expect.stringContaining('ambiguous') })
  })
  fc.assert(property, SEEDED)
})

test('the order of the options never decides', () => {
  const property = fc.property(options, label, (all, wanted) => {
    const [one, other] = [all, all.toReversed()].map((each) => Reflect.get(choose(each, wanted), 'chosen'))
    expect(one).toBe(other)
  })
  fc.assert(property, SEEDED)
})

test.each([
  ['York', 'Yorkshire'],
  ['1', '10'],
  ['5', '5.5 kg'],
  ['000', '1,000'],
  ['C', 'C++'],
  ['', 'Any'],
])('%j does not name %j', (wanted, other) => {
  expect(choose([{ label: other, value: 'v' }], wanted)).toHaveProperty('problem')
})
