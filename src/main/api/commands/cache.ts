import { z } from 'zod'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { spaceCache } from '../../page/locate/cache/caches.ts'
import type { CacheFilter } from '../../store/cache-store.ts'
import { BadRequest, command } from '../command.ts'
import type { Services } from '../services.ts'
import { outsideSpace } from './outside-agents.ts'

/** `site` is a host or an address. A filter with neither field picks every entry. */
const filter = outsideSpace.extend({ site: z.string().optional() })

export function cacheCommands({ caches }: Pick<Services, 'caches'>) {
  function hostIn(site: string): string {
    // A stored host is taken as it is, since one with no dot does not read as an address.
    if (site && caches.list({ site }).length > 0) return site
    const address = webAddress(site)
    if (!address) throw new BadRequest('Give the site as a host, such as example.com.')
    return new URL(address).host
  }
  const picked = ({ space, site }: z.infer<typeof filter>): CacheFilter => ({
    cache: space === undefined ? undefined : spaceCache(space),
    site: site === undefined ? undefined : hostIn(site),
  })

  return {
    /** With `asTotals`, the socket sums the entries up for each cache. */
    listCache: command('both', filter.extend({ asTotals: z.boolean().optional() }), (input) =>
      caches.list(picked(input)),
    ),
    /** Returns how many entries were cleared. */
    clearCache: command('both', filter, (input) => caches.forget(picked(input))),
  }
}
