import { expect, test } from 'vitest'
import { Progress } from './progress.ts'

const turn = (text: string, ok = true) => [{ call: { id: '', name: 'click', args: {} }, ok, text }]

test('going back and forth between two pages is nudged, then stopped', () => {
  const progress = new Progress()
  const nudges = Array.from({ length: 9 }, (_, index) => progress.noteTurn(turn(`v${index} "Page ${index % 2}"`)))
  expect(nudges.findIndex(Boolean)).toBe(5)
  expect(() => progress.noteTurn(turn('v9 "Page 1"'))).toThrow('kept repeating')
})

test('coming back to a list between its items is no loop', () => {
  const progress = new Progress()
  const turns = Array.from({ length: 20 }, (_, item) => [turn('The list'), turn(`Item ${item}`)]).flat()
  expect(turns.flatMap((each) => progress.noteTurn(each) ?? [])).toEqual([])
})

test('eight failures in a row end the task with the last error', () => {
  const progress = new Progress()
  for (let index = 0; index < 7; index++) progress.noteTurn(turn(`Error ${index}`, false))
  expect(() => progress.noteTurn(turn('Error 7', false))).toThrow('The last error: Error 7')
})
