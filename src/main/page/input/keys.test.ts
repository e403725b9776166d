import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ActionError } from '../errors.ts'
import { clickModifiers, editingCommand, isPaste, keystrokeFor, MODIFIER_BITS, parseKeystroke } from './keys.ts'

const SEEDED = { seed: 5, numRuns: 500 }
const modifiers = fc.shuffledSubarray(['Alt', 'Control', 'Meta', 'Shift'] as const)
const printable = fc.integer({ min: 32, max: 126 }).map((code) => String.fromCharCode(code))
const keys = fc.oneof(printable, fc.constantFrom('Enter', 'Tab', 'ArrowDown', 'F5', 'Space'))

test('a combination holds exactly its modifiers, in any order and case, and a shortcut types nothing', () => {
  const property = fc.property(modifiers, keys, (held, key) => {
    const stroke = parseKeystroke([...held, key].join('+'))
    expect(stroke.modifiers).toBe(held.reduce((bits, name) => bits | MODIFIER_BITS[name], 0))
    expect(parseKeystroke([...held.map((name) => name.toLowerCase()).toReversed(), key].join('+'))).toEqual(stroke)
    expect(held.some((name) => name !== 'Shift') && stroke.text).toBeFalsy()
  })
  fc.assert(property, SEEDED)
})

test('every character of a US keyboard has a key, and types itself', () => {
  const property = fc.property(printable, (character) => {
    expect(parseKeystroke(character)).toEqual(keystrokeFor(character))
    expect(keystrokeFor(character)).toMatchObject({ text: character, code: expect.stringMatching(/^\w+$/) })
  })
  fc.assert(property, SEEDED)
})

test('any other text is a key or a plain refusal', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.constantFrom('constructor+a', '__proto__', 'a+', '++'),
  )
  const outcomeOf = (combination: string) => {
    try {
      return parseKeystroke(combination).key !== ''
    } catch (error) {
      return error instanceof ActionError
    }
  }
  expect(fc.sample(text, SEEDED).filter((each) => !outcomeOf(each))).toEqual([])
})

test('shortcuts mean the same on macOS', () => {
  const { Control, Meta, Shift } = MODIFIER_BITS
  expect(clickModifiers('Control+Shift', 'darwin')).toBe(Meta | Shift)
  expect(clickModifiers('Control+Shift', 'linux')).toBe(Control | Shift)
  const commands = ['Meta+A', 'Control+Z', 'Meta+Shift+Z', 'z', 'Control+Alt+Z', 'Control+Shift+A'].map((combination) =>
    editingCommand(parseKeystroke(combination)),
  )
  expect(commands).toEqual(['selectAll', 'undo', 'redo', undefined, undefined, undefined])
})

test('each way to paste is known', () => {
  const pastes = ['Control+V', 'Meta+v', 'Control+Shift+V', 'Shift+Insert']
  expect([...pastes, 'v', 'Shift+V', 'Control+A'].filter((each) => isPaste(parseKeystroke(each)))).toEqual(pastes)
})
