import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, type Driver } from './pages.ts'

/** Follows the cursors from `first`, checking that each page is well formed and within `budget` real tokens. */
export async function allPages(space: Driver, first: string, budget: number) {
  const pages = [first]
  for (const page of pages) {
    expect(countTokens(page), page).toBeLessThanOrEqual(budget)
    expect(page.isWellFormed()).toBe(true)
    const cursor = /^more: .*cursor=(\S+)$/m.exec(page)?.[1]
    if (cursor) pages.push(await space.ok('snapshot', { cursor }))
  }
  return pages
}

export const times = (count: number, item: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => item(index + 1)).join('')
