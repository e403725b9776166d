import { Globe } from 'lucide-react'
import { useState, type ReactNode } from 'react'

/** `icon` is a data URL. */
export function SiteIcon({ icon }: { icon: string | null | undefined }): ReactNode {
  const [broken, setBroken] = useState<string>()
  if (!icon || icon === broken) return <Globe className="site-icon" />
  return <img className="site-icon" src={icon} alt="" draggable={false} onError={() => setBroken(icon)} />
}
