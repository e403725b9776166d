import { Footprints, History, Search, Star, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Suggestion } from '../../shared/browser/library.ts'
import { SEARCH_ENGINES } from '../../shared/browser/search-engines.ts'
import { shortAddress } from '../library/places.ts'
import { spellKeys } from '../commands/app-commands.ts'
import { useAppState } from '../state/window.ts'
import { OverPage } from '../ui/floating/OverPage.tsx'
import { SiteIcon } from '../ui/SiteIcon.tsx'

interface Props {
  id: string
  suggestions: Suggestion[]
  chosen: number
  onAccept: (suggestion: Suggestion) => void
}

function faceOf(suggestion: Suggestion, engine: string): { icon: ReactNode; address?: string; note?: ReactNode } {
  if (!('url' in suggestion)) {
    if (suggestion.kind === 'refusal') return { icon: <TriangleAlert /> }
    const note = (
      <>
        Run as a task <kbd>{spellKeys('Mod+Enter')}</kbd>
      </>
    )
    return { icon: <Footprints />, note }
  }
  const { kind, url, icon, title } = suggestion
  if (kind === 'search') return { icon: <Search />, note: `Search ${engine}` }
  if (kind === 'address') return { icon: <SiteIcon icon={icon} />, note: 'Open' }
  const note = {
    tab: 'Switch to tab',
    bookmark: <Star aria-label="Bookmark" role="img" />,
    history: <History aria-label="History" role="img" />,
  }
  return { icon: <SiteIcon icon={icon} />, address: title && shortAddress(url), note: note[kind] }
}

export function Suggestions({ id, suggestions, chosen, onAccept }: Props): ReactNode {
  const engine = useAppState((state) => SEARCH_ENGINES[state.searchEngine].name)
  return (
    // The field keeps the focus, so a press here must not take it.
    <ul
      id={id}
      className="floating suggestions"
      role="listbox"
      aria-label="Suggestions"
      onMouseDown={(event) => event.preventDefault()}
    >
      <OverPage />
      {suggestions.map((suggestion, index) => {
        const { icon, address, note } = faceOf(suggestion, engine)
        return (
          <li
            key={index}
            id={`${id}-${index}`}
            className="option"
            data-kind={suggestion.kind}
            role="option"
            aria-selected={index === chosen}
            onClick={() => onAccept(suggestion)}
          >
            {icon}
            <span className="clip option-title" dir="auto">
              {suggestion.title || ('url' in suggestion && shortAddress(suggestion.url))}
            </span>
            <span className="clip option-address">{address}</span>
            <span className="option-note">{note}</span>
          </li>
        )
      })}
    </ul>
  )
}
