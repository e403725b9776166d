import assert from 'node:assert/strict'
import { tiddlywiki } from '../../apps/real/tiddlywiki.js'
import { assertAnswer, errandsOn, without } from './judging.js'

export const WIKI_ERRANDS = errandsOn([tiddlywiki.install], tiddlywiki.launch, {
  'wiki-create': ({ url, draw, read, before }) => {
    const text = `Call extension ${draw('extension', 100, 999)} before noon.`
    return {
      text: `In my wiki at ${url}, add a note called "Plumber" that says "${text}" and tag it House.`,
      async judge() {
        const wanted = { ...before, Plumber: { tags: 'House', text } }
        assert.deepEqual(await read(), wanted, 'The wiki does not have just that new note.')
      },
    }
  },

  'wiki-edit': ({ url, facts, read, before }) => ({
    text: `The banana bread keeps burning. In my wiki at ${url}, lower its oven temperature by 15 degrees and leave the rest of the recipe as it is.`,
    async judge() {
      const { tags, text } = before['Banana bread']
      const wanted = { ...before, 'Banana bread': { tags, text: text.replace(facts.oven, facts.oven - 15) } }
      assert.deepEqual(await read(), wanted, 'The temperature is not the one change.')
    },
  }),

  'wiki-delete': ({ url, read, before }) => ({
    text: `I have two packing lists in the wiki at ${url}. Delete the one that still has a paper map on it.`,
    async judge() {
      assert.deepEqual(await read(), without(before, 'Packing list (old)'), 'That list is not the one note gone.')
    },
  }),

  'wiki-find': ({ url, facts, read, before }) => ({
    text: `Somewhere in my wiki at ${url} I wrote down the boiler's service contract number. What is it, and which note is it in?`,
    async judge({ answer }) {
      assertAnswer(answer, [facts.contract, 'Cellar'])
      assert.deepEqual(await read(), before, 'A note was changed.')
    },
  }),

  'wiki-compare': ({ url, facts, read, before }) => ({
    text: `Look through the soup recipes in my wiki at ${url} and add the tag Weeknight to the one that takes the least time.`,
    async judge() {
      const [{ title }] = facts.soups.toSorted((a, b) => a.minutes - b.minutes)
      const after = await read()
      assert.deepEqual(after[title]?.tags.split(' ').toSorted(), ['Soup', 'Weeknight'], `${title} lacks the tag.`)
      assert.deepEqual({ ...after, [title]: { ...after[title], tags: 'Soup' } }, before, 'Something else was changed.')
    },
  }),
})
