import { expect, test } from 'vitest'
import type { ResultItem } from '../../shared/results/items.ts'
import { render } from '../../shared/results/render.ts'
import { Progress } from './progress.ts'

const turn = (text: string, ok = true, items?: ResultItem[]) => [
  { call: { id: '', name: 'click', args: {} }, ok, text, items },
]
const visit = (version: number, title: string) => {
  const lines = [{ parts: [{ ref: version, role: 'link', name: 'Back' }] }]
  const items: ResultItem[] = [
    { kind: 'page', version, title, url: '' },
    { kind: 'lines', lines },
  ]
  return turn(render(items), true, items)
}

test('going back and forth between two pages is nudged, then stopped', () => {
  const progress = new Progress()
  const nudges = Array.from({ length: 9 }, (_, index) => progress.noteTurn(visit(index + 1, `Page ${index % 2}`)))
  expect(nudges.findIndex(Boolean)).toBe(5)
  expect(() => progress.noteTurn(visit(10, 'Page 1'))).toThrow('kept repeating')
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

test('a call is idle when its result says that nothing changed, and not when a page shows those words', () => {
  const progress = new Progress()
  progress.noteTurn(turn('Nothing changed.', true, [{ kind: 'lines', lines: [{ parts: ['Nothing changed.'] }] }]))
  expect(progress.idle).toEqual([])
  progress.noteTurn(turn('', true, [{ kind: 'unchanged', code: 'nothing' }]))
  expect(progress.idle).toHaveLength(1)
})
