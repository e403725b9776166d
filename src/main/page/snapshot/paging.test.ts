import fc from 'fast-check'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import type { Part } from '../../../inpage/types.ts'
import { render } from '../../../shared/results/render.ts'
import { itemOf } from '../../../shared/results/result.ts'
import { Pager } from './paging.ts'
import type { PageLine } from './reading.ts'
import { Numbering, Refs } from './refs.ts'
import type { World } from '../world.ts'

// The pager uses a world only to tell documents apart.
// oxlint-disable-next-line typescript/no-unsafe-class-instance-assignment
const world = {} as World
const text = fc.string({
  unit: fc.constantFrom('§', '§ ', '🎉', '鬱', '/', '.', ' ', '12', '"', '<|endoftext|>'),
  minLength: 1,
  maxLength: 120,
  size: 'max',
})
const line = fc.record({
  words: fc.array(fc.option(text, { freq: 2 }), { minLength: 1, maxLength: 5 }),
  section: fc.constantFrom('main', 'covered'),
  kind: fc.constantFrom(undefined, 'row', 'nav'),
})

test('pages stay within their budget, and together hold everything once', async () => {
  const input = fc.record({
    lines: fc.array(line),
    header: text,
    footer: text,
    budget: fc.integer({ min: 100, max: 600 }),
    firstRef: fc.constantFrom(1, 995),
  })
  await fc.assert(
    fc.asyncProperty(input, async ({ lines, header, footer, budget, firstRef }) => {
      const refs = new Refs<World>(Object.assign(new Numbering(), { nextRef: firstRef }))
      const pager = new Pager(refs)
      let controls = 0
      const partOf = (words: string | null): Part => words ?? { id: ++controls, role: 'button', name: 'Go' }
      const listed = lines.map(({ words, ...rest }): PageLine => ({
        ...rest,
        parts: words.map(partOf),
        zone: 'screen',
        world,
      }))
      const [title, said] = [header, footer].map((each) => each.replaceAll('§', ''))
      const surround = {
        header: { kind: 'page', version: 1, title, url: title },
        footer: [{ kind: 'messages', code: 'brief', texts: [said] }],
      } as const

      const pages = [await pager.first({ ...surround, lines: listed }, budget)]
      for (const page of pages) {
        expect(countTokens(render(page), { disallowedSpecial: new Set() })).toBeLessThanOrEqual(budget)
        expect(render(page).isWellFormed()).toBe(true)
        const more = itemOf(page, 'more')
        if (more) pages.push(await pager.next(more.cursor))
      }
      const all = pages.map(render).join('\n')
      expect(all.split('§')).toHaveLength(JSON.stringify(lines).split('§').length)
      expect(all.match(/@\d+/g) ?? []).toEqual(Array.from({ length: controls }, (_, index) => `@${firstRef + index}`))
    }),
    { seed: 4, numRuns: 150 },
  )
})

test('a cursor ends with its version', async () => {
  const pager = new Pager(new Refs(new Numbering()))
  const first = await pager.first({ lines: Array.from({ length: 200 }, () => ({ parts: ['A line'] })) }, 100)
  pager.expire()
  expect(() => pager.next(itemOf(first, 'more')!.cursor)).toThrow(expect.objectContaining({ code: 'invalid' }))
})
