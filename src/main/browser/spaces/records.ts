import { addressToKeep, holdsPassword } from '../../../shared/secrets/addresses.ts'
import { holdsSecret } from '../../../shared/secrets/find.ts'
import type { KnownSecret } from '../../../shared/secrets/known.ts'
import type { SpaceRecord, TabRecord, Trail } from '../../store/space-store.ts'
import type { Space } from './space.ts'

const LONGEST_URL = 8192
const LONGEST_TITLE = 300

/** What may go on disk of a back history: web addresses and titles, and no secret. */
export function storable({ entries, index }: Trail, secrets: KnownSecret[]): Trail {
  const kept = entries.filter(({ url }) => /^https?:/.test(url) && url.length <= LONGEST_URL)
  if (!kept.includes(entries[index]!)) return { entries: [], index: 0 }
  return {
    entries: kept.map(({ url, title }) => {
      const safe = addressToKeep(url, secrets)
      // A page with no title is named by its address.
      return {
        url: safe,
        title: holdsSecret(title, secrets) || holdsPassword(url, secrets) ? '' : title.slice(0, LONGEST_TITLE),
      }
    }),
    index: kept.indexOf(entries[index]!),
  }
}

export function addressOf({ trail }: TabRecord): string {
  return trail.entries[trail.index]?.url ?? ''
}

/** What is stored of the Space, or undefined if it must not outlive this run. */
export function recordOf(space: Space): SpaceRecord | undefined {
  const { id, name, colour, profileId, owner, secrets } = space
  if (space.signedOut || owner === 'outside' || (space.partOf && owner === 'task')) return undefined
  const tabs = space.tabs
    .map(({ record }) => ({ ...record, trail: storable(record.trail, secrets.knownAt(addressOf(record))) }))
    .filter(addressOf)
  // A task never outlives the run, so its Space comes back as a finished one.
  const finishedAt = owner === 'task' ? space.activeTab?.usedAt : space.finishedAt
  if (tabs.length === 0 && (owner === 'task' || finishedAt !== undefined)) return undefined
  return { id, name, colour, profileId, finishedAt, tabs, activeTabId: space.activeTab?.id }
}
