import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Baseline, goneIn } from './changes.ts'
import { wordsOf } from '../../../shared/results/lines.ts'
import type { PageLine } from './reading.ts'
import type { World } from '../world.ts'

const SEEDED = { seed: 5, numRuns: 300 }
// Lines use their world only as a key.
const world: World = Object.create(null)
const names = fc.uniqueArray(fc.stringMatching(/^[a-r]{3,6}$/), { minLength: 1, maxLength: 12 })

function line(parts: PageLine['parts'], kind?: 'row'): PageLine {
  return { parts, kind, world, zone: 'screen', section: 'main' }
}

function rows(texts: string[], firstId: number): PageLine[] {
  return texts.map((text, index) => line([text, null, { id: firstId + index, role: 'button', name: 'Open' }], 'row'))
}

function compare(before: PageLine[], after: PageLine[]) {
  const baseline = new Baseline()
  baseline.set({ url: '', scrollTop: 0 }, before, true)
  return baseline.compare(after, true)
}

test('the old lines, less the removed and plus the added, are the new lines', () => {
  const texts = fc.array(fc.constantFrom('a', 'b', 'c', 'd')).map((each) => each.toSorted())
  const property = fc.property(texts, texts, (before, after) => {
    const { added, removed } = compare(
      before.map((text) => line([text])),
      after.map((text) => line([text])),
    )
    expect([...before, ...added.map(wordsOf)].toSorted((a, b) => a.localeCompare(b))).toEqual(
      [...after, ...removed.map(wordsOf)].toSorted((a, b) => a.localeCompare(b)),
    )
    expect(added.map(wordsOf).filter((text) => removed.map(wordsOf).includes(text))).toEqual([])
  })
  fc.assert(property, SEEDED)
})

test('of a line of controls, only those whose value changed are news', () => {
  const property = fc.property(fc.array(fc.boolean(), { minLength: 1 }), (edits) => {
    const fields = (isAfter: boolean) =>
      edits.map((isEdited, id) => ({ id, role: 'textbox', name: '', value: String(isAfter && isEdited) }))
    const { added, removed } = compare([line(fields(false))], [line(fields(true))])
    expect(added.flatMap(({ parts }) => parts)).toEqual(fields(true).filter(({ id }) => edits[id]))
    expect(removed).toEqual([])
  })
  fc.assert(property, SEEDED)
})

test('when a table is drawn again without one row, that row alone is gone', () => {
  const property = fc.property(names, fc.nat(), (all, pick) => {
    const index = pick % all.length
    const changes = compare(rows(all, 0), [line(['Deleted']), ...rows(all.toSpliced(index, 1), 100)])
    expect(goneIn(changes, false)).toEqual({
      kind: 'gone',
      texts: [`${all[index]} Open`],
      others: 0,
      closedDialog: false,
    })
  })
  fc.assert(property, SEEDED)
})

test('rows that gave way to other rows are not gone', () => {
  const property = fc.property(names, names, (before, after) => {
    const nextPage = rows(
      after.map((name) => `next ${name}`),
      100,
    )
    expect(goneIn(compare(rows(before, 0), nextPage), false)).toBeUndefined()
  })
  fc.assert(property, SEEDED)
})

test('a sorted table can be put together from its old rows and the result', () => {
  const sortings = names.chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })))
  const table = (texts: string[]) => texts.map((text) => line([text], 'row'))
  const property = fc.property(sortings, ([before, after]) => {
    const lines = compare(table(before), table(after)).listed
    const [listed, marker] = [lines.map(wordsOf), lines[0]?.marker]
    const skipped = marker?.kind === 'as_before' ? marker.rows : 0
    const told = [...before.slice(0, skipped), ...listed.slice(skipped > 0 ? 1 : 0)]
    expect([...told, ...before.slice(told.length)]).toEqual(after)
  })
  fc.assert(property, SEEDED)
})

test('a new record is given whole, although another had some of its lines', () => {
  const note = (title: string, items: string[]) => [title, ...items].map((text) => line([text]))
  const { listed } = compare(note('Winter', ['Passport', 'Gloves']), note('Summer', ['Passport', 'Sandals']))
  expect(listed.map(wordsOf)).toEqual(['Summer', 'Passport', 'Sandals'])
})

test("a line never follows another section's heading", () => {
  const section = (title: string, id: number, text: string) => [
    { ...line([title]), heading: 2 },
    line([{ id, role: 'button', name: 'Edit' }]),
    line([text]),
  ]
  const after = [...section('Lentil', 3, '20 minutes'), ...section('Onion', 2, '54 minutes')]
  const { listed } = compare(section('Onion', 2, 'Loading'), after)
  expect(listed.map(wordsOf).slice(-2)).toEqual(['Onion', '54 minutes'])
})
