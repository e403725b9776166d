import { labelOf } from '../../../../shared/page/candidates.ts'
import type { ElementQuery } from '../../../../shared/page/element-query.ts'
import type { Page } from '../../page.ts'
import type { World } from '../../world.ts'
import { gatherAll, type Found } from '../gather.ts'
import { formatLocator } from '../phrases/locator-syntax.ts'
import { isExactMatch } from '../rank/rank-exact.ts'
import { queriesFor } from './queries.ts'

const ROW_LENGTHS = [1, 2, 4, 8]

function indexBy<Key>(all: Found[], keysOf: (each: Found) => Iterable<Key>): Map<Key, Found[]> {
  const index = new Map<Key, Found[]>()
  for (const each of all) for (const key of keysOf(each)) if (!index.get(key)?.push(each)) index.set(key, [each])
  return index
}

function termsOf(row = '', under = '', key = ''): Set<string> {
  return new Set([...row.split(' '), under, key].filter(Boolean))
}

/** Gives each of the controls that share a role and name its shortest locator. An index keeps a long list linear. */
function locatorsAmong(namesakes: Found[]): (own: Found) => ElementQuery {
  const positions = new Map(namesakes.map((each, index) => [each, index + 1]))
  const byTerm = indexBy(namesakes, ({ row, headings, keys }) => termsOf(row[0], headings[0], keys[0]))
  return (own) => {
    const singlesOut = (query: ElementQuery): boolean => {
      const lists = [...termsOf(query.row, query.under, query.key)].map((term) => byTerm.get(term) ?? [])
      const rivals = lists.reduce((fewest, list) => (list.length < fewest.length ? list : fewest), namesakes)
      return !rivals.some((each) => each !== own && isExactMatch(query, each))
    }
    const head = { role: own.role, name: labelOf(own) }
    const words = own.row[0]?.split(' ')
    // One word would do for a lone control today, and may not once the list has grown.
    const rows = words
      ? ROW_LENGTHS.slice(namesakes.length > 1 ? 0 : 1).map((length) => words.slice(0, length).join(' '))
      : []
    const prefers = own.role === 'link' ? 'row_if_needed' : 'row'
    const queries = queriesFor({ heads: [head], rows, places: own.headings.filter(Boolean), prefers })
    const keyed = own.keys.map((key) => ({ ...head, key }))
    return [...queries, ...keyed].find(singlesOut) ?? { ...head, ordinal: positions.get(own) }
  }
}

/** Gives a function from a control to the query that its `loc=` states. */
export async function exactQueriesFor(page: Page): Promise<(world: World, id: number) => ElementQuery | undefined> {
  const all = await gatherAll(page)
  const byId = indexBy(all, ({ id }) => [id])
  const nameOf = (each: Found): string => `${each.role} ${labelOf(each)}`
  const byName = indexBy(all, (each) => [nameOf(each)])
  const indexed = new Map<string, (own: Found) => ElementQuery>()
  return (world, id) => {
    const own = byId.get(id)?.find((each) => each.world === world)
    if (!own) return undefined
    const name = nameOf(own)
    if (!indexed.has(name)) indexed.set(name, locatorsAmong(byName.get(name)!))
    return indexed.get(name)!(own)
  }
}

/** Gives a function from a control to its `loc=`. */
export async function locatorsFor(page: Page): Promise<(world: World, id: number) => string | undefined> {
  const queryOf = await exactQueriesFor(page)
  return (world, id) => {
    const query = queryOf(world, id)
    return query && formatLocator(query)
  }
}
