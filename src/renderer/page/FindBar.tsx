import { ChevronDown, ChevronUp, X } from 'lucide-react'
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { useBrowsing } from '../state/browsing.ts'
import { send } from '../commands/send.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { SearchField } from '../ui/controls/SearchField.tsx'

let lastText = ''

const step = (by: 1 | -1): void => send('findNext', { by })

function close(): void {
  useBrowsing.setState({ finding: undefined })
  send('focusPage', undefined)
}

export function FindBar(): ReactNode {
  const finding = useBrowsing((store) => store.finding)
  const found = useBrowsing((store) => store.found)
  const [text, setText] = useState(lastText)
  const field = useRef<HTMLInputElement>(null)

  useEffect(() => {
    if (!finding) return
    field.current?.focus()
    field.current?.select()
  }, [finding])
  useEffect(() => {
    lastText = text
    if (!text) useBrowsing.setState({ found: undefined })
    send('findInPage', { text })
  }, [text])
  useEffect(() => () => send('findInPage', { text: '' }), [])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Enter' && event.target === field.current) step(event.shiftKey ? -1 : 1)
    if (event.key !== 'Escape') return
    event.preventDefault()
    close()
  }

  const hasMatches = text !== '' && found !== undefined && found.matches > 0
  return (
    <div className="page-bar find-bar" role="search" aria-label="Find in page" onKeyDown={onKeyDown}>
      <SearchField ref={field} label="Find in page" dir="auto" value={text} onChange={setText} />
      <span className="hint grow" role="status">
        {text && found && (hasMatches ? `${found.current} of ${found.matches}` : 'No matches')}
      </span>
      <IconButton icon={ChevronUp} label="Previous match" disabled={!hasMatches} onClick={() => step(-1)} />
      <IconButton icon={ChevronDown} label="Next match" disabled={!hasMatches} onClick={() => step(1)} />
      <IconButton icon={X} label="Stop finding" onClick={close} />
    </div>
  )
}
