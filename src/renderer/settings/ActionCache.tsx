import { Zap } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { CacheCounts, CacheEntry } from '../../shared/page/cache.ts'
import { useFetched } from '../commands/queries.ts'
import { confirm } from '../ui/floating/confirm.tsx'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { EmptyState } from '../ui/screens/EmptyState.tsx'
import { formatCount, formatMoment } from '../ui/format.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

const MOST_LISTED = 200

function usage(entries: CacheEntry[]): string {
  const sum = (name: keyof CacheCounts): number => entries.reduce((total, entry) => total + entry[name], 0)
  const healed = sum('heals') > 0 ? `, found again after ${formatCount(sum('heals'), 'change')}` : ''
  return `reused ${formatCount(sum('hits'), 'time')}${healed}`
}

function SiteEntries({ entries, onClose }: { entries: CacheEntry[]; onClose: () => void }): ReactNode {
  const more = entries.length > MOST_LISTED ? `The latest ${MOST_LISTED} of ${entries.length}.` : undefined
  return (
    <Dialog title={entries[0]!.site} description={more} onClose={onClose}>
      <ul className="list">
        {entries.slice(0, MOST_LISTED).map((entry, index) => {
          const space = entry.cache.startsWith('space:') && `Space ${entry.cache.slice('space:'.length)}`
          const detail = [entry.page, space, usage([entry]), formatMoment(entry.usedAt)].filter(Boolean).join(' · ')
          // oxlint-disable-next-line react/no-array-index-key -- entries have no id, and the list is never reordered
          return <ListRow key={index} title={entry.words} detail={detail} />
        })}
      </ul>
      <div className="dialog-actions">
        <button className="button" onClick={onClose}>
          Done
        </button>
      </div>
    </Dialog>
  )
}

export function ActionCache(): ReactNode {
  const [entries, change] = useFetched('listCache', {})
  const [shownSite, setShownSite] = useState<string>()
  const clear = (site?: string): void =>
    change(async () => {
      const title = site ? `Forget ${site}?` : 'Forget every site?'
      const description = 'Routines keep working. If a site changes before they next run, they may stop and ask.'
      if (await confirm({ title, description, action: 'Forget', danger: true }))
        await window.errand.call('clearCache', { site })
    })
  const bySite = Map.groupBy(entries ?? [], ({ site }) => site)
  const shown = shownSite && bySite.get(shownSite)

  return (
    <SettingsSection
      title="Remembered buttons"
      description="Errand remembers the buttons and fields that it has used, so that it finds them again after a site changes. It keeps nothing that was typed."
      action={
        bySite.size > 0 && (
          <button className="button" onClick={() => clear()}>
            Forget all
          </button>
        )
      }
    >
      {entries?.length === 0 && (
        <EmptyState icon={Zap} title="Nothing remembered yet">
          Sites appear here once a task or a routine has used them.
        </EmptyState>
      )}
      {entries && entries.length > 0 && (
        <>
          <p className="muted">
            {formatCount(entries.length, 'control')} on {formatCount(bySite.size, 'site')}, {usage(entries)}.
          </p>
          <ul className="list">
            {[...bySite].map(([site, own]) => (
              <ListRow
                key={site}
                title={site}
                detail={`${formatCount(own.length, 'control')}, ${usage(own)}`}
                onOpen={() => setShownSite(site)}
              >
                <button className="button small" aria-label={`Forget ${site}`} onClick={() => clear(site)}>
                  Forget
                </button>
              </ListRow>
            ))}
          </ul>
        </>
      )}
      {shown && <SiteEntries entries={shown} onClose={() => setShownSite(undefined)} />}
    </SettingsSection>
  )
}
