import { useState, type KeyboardEvent, type ReactNode } from 'react'
import type { TabState } from '../../shared/space.ts'
import { FIELD_IDS } from '../state/focus.ts'
import { go } from '../state/navigation.ts'

export function AddressBar({ tab, readOnly }: { tab: TabState | undefined; readOnly: boolean }): ReactNode {
  // Kept apart from the tab's URL, so that a redirect cannot overwrite what the user is typing.
  const [edit, setEdit] = useState<{ tabId: string | undefined; text: string }>()
  const text = edit && edit.tabId === tab?.id && !readOnly ? edit.text : (tab?.url ?? '')

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (readOnly || event.nativeEvent.isComposing) return
    if (event.key === 'Escape') setEdit(undefined)
    const address = text.trim()
    if (event.key !== 'Enter' || !address) return
    go(tab ? 'openAddress' : 'newTab', { address })
    event.currentTarget.blur()
  }

  return (
    <input
      id={FIELD_IDS.address}
      className="address"
      aria-label="Address"
      placeholder={readOnly ? '' : 'Search or enter an address'}
      spellCheck={false}
      readOnly={readOnly}
      value={text}
      onChange={(event) => setEdit({ tabId: tab?.id, text: event.target.value })}
      onFocus={(event) => event.target.select()}
      onBlur={() => setEdit(undefined)}
      onKeyDown={onKeyDown}
    />
  )
}
