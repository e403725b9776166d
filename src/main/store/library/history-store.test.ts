import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openDatabase } from '../database.ts'
import { MIGRATIONS } from '../../upgrades/migrations.ts'
import { HistoryStore } from './history-store.ts'

const NOON = new Date(2026, 5, 10, 12).getTime()
const [HOUR, DAY] = [3600_000, 24 * 3600_000]

function historyOf(visits: [url: string, title: string, ago: number][]) {
  const { database } = openDatabase(':memory:', MIGRATIONS)
  const history = new HistoryStore(database)
  for (const [url, title, ago] of visits) history.visit(url, title, NOON - ago)
  return { history, database, titles: (query: string) => history.best(query, 10).map(({ title }) => title) }
}

test('often beats once, and lately beats long ago', () => {
  const { titles } = historyOf([
    ...[1, 2, 3].map((days): [string, string, number] => ['https://a.test/often', 'Often', days * DAY]),
    ...[200, 201, 202].map((days): [string, string, number] => ['https://a.test/old', 'Old', days * DAY]),
    ['https://a.test/once', 'Once', 0],
  ])
  expect(titles('o')).toEqual(['Often', 'Once', 'Old'])
})

test.each([
  ['CAFE zur', 'Café Zürich'],
  ['https://www.menu.te', 'Café Zürich'],
  ['天気', '東京の天気予報'],
  ['münch', 'Stadt'],
  ['חדש', 'חדשות'],
])('"%s" finds %s', (query, title) => {
  const { titles } = historyOf([
    ['https://www.menu.test/', 'Café Zürich', 0],
    ['https://tenki.test/', '東京の天気予報', 0],
    ['https://xn--mnchen-3ya.de/', 'Stadt', 0],
    ['https://news.test/', 'חדשות', 0],
  ])
  expect(titles(query)).toEqual([title])
})

test('any text is a harmless query', () => {
  const { history } = historyOf([['https://a.test/', 'A', 0]])
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('"', 'a OR', 'NEAR(', 'words:a', '*', '^a'))
  const search = (query: string) => history.best(query, 5).length <= history.entries(query, 5).length
  fc.assert(fc.property(text, search), { seed: 1, numRuns: 500 })
})

test('a page is listed once a day, and removal and forgetting take only what was meant', async () => {
  const { history, database, titles } = historyOf([
    ['https://a.test/', 'A', DAY],
    ['https://a.test/', 'A', 3 * HOUR],
    ['https://b.test/', 'B', 2 * HOUR],
    ['https://a.test/', 'A', HOUR],
    ['https://c.test/', 'C', 0],
  ])
  const listed = () => history.entries('', 10).map(({ title, at }) => `${title} ${(NOON - at) / HOUR}`)
  expect(listed()).toEqual(['C 0', 'A 1', 'B 2', 'A 24'])
  await history.forget(NOON - 1.5 * HOUR)
  expect(listed()).toEqual(['B 2', 'A 3', 'A 24'])
  history.removeEntry(history.entries('a', 1)[0]!.id)
  await history.forget(undefined, ['https://b.test'])
  expect(listed()).toEqual(['A 24'])
  history.retitle('https://a.test/', 'Renamed')
  expect([titles('test'), titles('ren')]).toEqual([['Renamed'], ['Renamed']])
  await history.forget()
  history.visit('https://d.test/', 'D', NOON)
  expect([listed(), titles('test')]).toEqual([['D 0'], ['D']])
  database.exec("INSERT INTO history_index (history_index, rank) VALUES ('integrity-check', 1)")
})

test.each([5, 3000])(
  'forgetting %i pages while others are visited takes their words out of the index',
  async (pages) => {
    const visitsTo = (site: string, length: number) =>
      Array.from({ length }, (_, id): [string, string, number] => [
        `https://${site}.test/${id}`,
        `Page ${id}`,
        id * HOUR,
      ])
    const { history, database, titles } = historyOf([...visitsTo('kept', 500), ...visitsTo('zqxjvk', pages)])
    let visits = 0
    const browsing = setInterval(() => history.visit(`https://kept.test/${visits++ % 600}`, 'Again'))
    await history.forget(undefined, ['https://zqxjvk.test'])
    clearInterval(browsing)
    expect([titles('zqxjvk').length, titles('kept').length]).toEqual([0, 10])
    const blocks = database.prepare('SELECT block FROM history_index_data').pluck().all()
    expect(Buffer.concat(blocks).includes('qxjvk')).toBe(false)
    database.exec("INSERT INTO history_index (history_index, rank) VALUES ('integrity-check', 1)")
  },
)
