import { TriangleAlert } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { TabState } from '../../shared/browser/space.ts'
import { attempt } from '../commands/send.ts'
import { SiteIcon } from '../ui/SiteIcon.tsx'
import { Spinner } from '../ui/Spinner.tsx'

const MOST_KNOWN = 500
const known = new Map<string, string | undefined>()

function FetchedIcon({ iconKey }: { iconKey: string }): ReactNode {
  const [url, setUrl] = useState(known.get(iconKey))
  useEffect(() => {
    if (known.get(iconKey)) return
    attempt(async () => {
      if (known.size > MOST_KNOWN) known.clear()
      setUrl(known.set(iconKey, await window.errand.call('getIcon', { key: iconKey })).get(iconKey))
    })
  }, [iconKey])
  return <SiteIcon icon={url} />
}

export function TabIcon({ tab: { loading, error, icon } }: { tab: TabState }): ReactNode {
  if (loading) return <Spinner />
  if (error) return <TriangleAlert />
  return icon ? <FetchedIcon key={icon} iconKey={icon} /> : <SiteIcon icon={undefined} />
}
