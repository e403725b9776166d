import { expect, test } from 'vitest'
import { likelyPlaces, namedSites } from './places.ts'

const known = {
  tabs: [
    { title: 'Notifications', url: 'https://code.test/notifications?token=abc#x' },
    { title: 'Clinic results', url: 'https://clinic.test/' },
  ],
  bookmarks: [{ title: 'News', url: 'https://www.bbc.co.uk/news' }],
  history: [{ title: 'Your notifications', url: 'https://forum.test/inbox' }],
}

test('the model hears only of the pages that the task may mean, tabs first', () => {
  expect(likelyPlaces('List my notifications', known).map(({ url }) => url)).toEqual([
    'https://code.test/notifications',
    'https://forum.test/inbox',
  ])
  expect(likelyPlaces('What is new on the BBC?', known)).toEqual(known.bookmarks)
  expect(likelyPlaces('List my notifications on https://other.test', known)).toEqual([])
})

test('a title or a visit names no site', () => {
  expect(namedSites('My notifications on the forum', known, [])).toEqual([])
  expect(namedSites('Ask the clinic, and the forum', known, ['forum.test'])).toEqual(['clinic.test', 'forum.test'])
})

test('a name with a capital inside it meets its address', () => {
  const history = [{ title: 'Dashboard', url: 'https://codehub.test/' }]
  expect(likelyPlaces('Look at CodeHub', { ...known, history })).toEqual(history)
})

test('the token in the name of an untitled tab does not reach the model', () => {
  const tabs = [{ title: 'wiki.test/?api_key=abc', url: 'https://wiki.test/?api_key=abc' }]
  expect(likelyPlaces('Read the wiki', { ...known, tabs })).toEqual([
    { title: 'wiki.test/?api_key=••••', url: 'https://wiki.test/' },
  ])
})
