import { Search } from 'lucide-react'
import { useId, useLayoutEffect, useRef, type FormEvent, type KeyboardEvent, type ReactNode } from 'react'
import type { Suggestion } from '../../shared/browser/library.ts'
import type { TabState } from '../../shared/browser/space.ts'
import { BookmarkStar } from './BookmarkStar.tsx'
import { SiteInfo } from './SiteInfo.tsx'
import { Suggestions } from './Suggestions.tsx'
import { useSelectOnEntry } from './useSelectOnEntry.ts'
import { useSuggestions } from './useSuggestions.ts'
import { openPlace, switchToTab } from '../library/places.ts'
import { showRun } from '../routines/running.ts'
import { attempt, send } from '../commands/send.ts'
import { FIELD_IDS } from '../state/focus.ts'
import { dismissFailure } from '../state/toast.ts'
import { useAppState } from '../state/window.ts'
import './address.css'

async function carryOut(suggestion: Suggestion, inNewTab: boolean): Promise<void> {
  if (suggestion.kind === 'tab') return switchToTab(suggestion.tabId)
  if ('url' in suggestion) return openPlace(suggestion.url, inNewTab)
  if (suggestion.kind === 'refusal') throw new Error(suggestion.title)
  showRun(await window.errand.call('startTask', { text: suggestion.title }))
}

export function AddressBar({ tab }: { tab: TabState | undefined }): ReactNode {
  const address = useAppState((state) => state.address)
  // Kept apart from the tab's URL, so that a redirect cannot overwrite what the user is typing.
  const { edit, type, choose, end, settled } = useSuggestions(tab?.id)
  const field = useRef<HTMLInputElement>(null)
  const listId = useId()
  const selecting = useSelectOnEntry(!edit)
  const suggestions = edit?.suggestions ?? []
  const completion = edit?.chosen === 0 ? edit.completion : ''
  const text = edit ? edit.typed + completion : (address?.url ?? '')

  useLayoutEffect(() => {
    if (completion) field.current?.setSelectionRange(text.length - completion.length, text.length)
  }, [text, completion])

  function accept(pick: (all: Suggestion[]) => Suggestion | undefined, inNewTab = false): void {
    attempt(async () => {
      const suggestion = edit
        ? pick(await settled())
        : address && { kind: 'address' as const, url: address.url, title: '', icon: null }
      if (!suggestion) return
      dismissFailure()
      // After a failure the text is still there to put right.
      await carryOut(suggestion, inNewTab)
      field.current?.blur()
    })
  }

  function onInput({ currentTarget: { value, selectionEnd }, nativeEvent }: FormEvent<HTMLInputElement>): void {
    type(value, (nativeEvent as InputEvent).inputType === 'insertText' && selectionEnd === value.length)
  }

  function onBlur(): void {
    // The user has only gone to another application, perhaps to copy something.
    const isAway = document.activeElement === field.current && suggestions.length > 0
    if (!isAway) end()
  }

  function leave(): void {
    if (tab?.loading) send('travel', { to: 'stop' })
    send('focusPage', undefined)
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const { key, ctrlKey, metaKey, altKey } = event
    if (event.nativeEvent.isComposing) return
    const step = { ArrowDown: 1, ArrowUp: -1 }[key]
    if (key === 'Enter' && (ctrlKey || metaKey)) accept((all) => all.find(({ kind }) => kind === 'task'))
    else if (key === 'Enter') accept((all) => all[edit?.chosen ?? 0], altKey)
    else if (key === 'Escape' && edit) end()
    else if (key === 'Escape') leave()
    else if (step && edit && suggestions.length > 0)
      choose((edit.chosen + step + suggestions.length) % suggestions.length)
    else return
    event.preventDefault()
  }

  return (
    <div className="address" role="search" aria-label="Address bar">
      {tab && address && !edit ? <SiteInfo tab={tab} address={address} /> : <Search className="address-search" />}
      <div className="address-text">
        <input
          ref={field}
          id={FIELD_IDS.address}
          aria-label="Address"
          aria-autocomplete="both"
          aria-haspopup="listbox"
          aria-controls={suggestions.length > 0 ? listId : undefined}
          aria-activedescendant={suggestions.length > 0 ? `${listId}-${edit?.chosen}` : undefined}
          placeholder="Search, address or task"
          spellCheck={false}
          value={text}
          // Typing a completion's last letter leaves the value as it was, and React then skips onChange.
          onInput={onInput}
          onChange={() => {}}
          {...selecting}
          onBlur={onBlur}
          onKeyDown={onKeyDown}
        />
        {address && !edit && (
          <div className="address-shown" aria-hidden>
            <span className="address-host">
              <bdi dir="ltr">
                {address.subdomain}
                <b>{address.domain}</b>
              </bdi>
            </span>
            <bdi className="clip grow" dir="ltr">
              {address.rest}
            </bdi>
          </div>
        )}
      </div>
      {address?.url.startsWith('http') && !edit && <BookmarkStar />}
      {edit && suggestions.length > 0 && (
        <Suggestions
          id={listId}
          suggestions={suggestions}
          chosen={edit.chosen}
          onAccept={(chosen) => accept(() => chosen)}
        />
      )}
    </div>
  )
}
