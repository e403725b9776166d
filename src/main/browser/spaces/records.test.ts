import { expect, test } from 'vitest'
import { knownSecret } from '../../../shared/secrets/known.ts'
import { storable } from './records.ts'

const trail = (index: number, ...urls: string[]) => ({
  index,
  entries: urls.map((url) => ({ url, title: url, pageState: 'typed' })),
})

test('only web addresses are stored, and the current entry stays current', () => {
  expect(
    storable(trail(2, 'about:blank', 'https://a.test/', 'https://b.test/?q=1', 'blob:https://b.test/1'), []),
  ).toEqual({
    index: 1,
    entries: ['https://a.test/', 'https://b.test/?q=1'].map((url) => ({ url, title: url })),
  })
  expect(storable(trail(1, 'https://a.test/', 'blob:https://a.test/1'), []).entries).toEqual([])
})

test.each(['https://ada:s3cret@a.test/in', 'https://a.test/in?password=s3cret', 'https://a.test/in?field2=known+one'])(
  'the password in %s is not stored',
  (url) =>
    expect(storable(trail(0, url), [knownSecret('known one')]).entries).toEqual([
      { url: 'https://a.test/in', title: '' },
    ]),
)
