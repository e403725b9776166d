import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { APP_COMMANDS } from '../../shared/browser/app-commands.ts'
import { offersTabs } from '../../shared/browser/space.ts'
import { fold } from '../../shared/text/words.ts'
import { openFromList, shortAddress, switchToTab } from '../library/places.ts'
import { runCommand, shortcutOf } from '../commands/app-commands.ts'
import { go } from '../commands/navigation.ts'
import { useLibrary } from '../commands/queries.ts'
import { closeOverlay } from '../state/overlay.ts'
import { useAppState } from '../state/window.ts'
import { Dialog } from '../ui/floating/Dialog.tsx'

const PURPOSE = 'Find a command, a tab, a Space or a bookmark'
const MOST_BOOKMARKS = 8

interface Choice {
  id: string
  title: string
  detail?: string
  words?: string
  shortcut?: string
  run: () => void
}

/** Every typed word must be there. A title that starts with the text is the best match. */
function merit(_id: string, typed: string, [title = '', ...others]: string[] = []): number {
  const wanted = typed.trim().toLowerCase()
  const all = [title, ...others].join(' ').toLowerCase()
  if (!wanted.split(/\s+/).every((word) => all.includes(word))) return 0
  const place = title.toLowerCase().indexOf(wanted)
  return place < 0 ? 1 : place > 0 ? 2 : 3
}

function Choices({ kind, choices }: { kind?: string; choices: Choice[] }): ReactNode {
  return choices.map(({ id, title, detail = '', words = '', shortcut, run }) => (
    <Command.Item
      key={id}
      className="option"
      value={id}
      keywords={[title, detail, words]}
      onSelect={() => {
        closeOverlay()
        // The dialog holds the focus until it has gone.
        setTimeout(run)
      }}
    >
      <span className="clip option-title" dir="auto">
        {title}
      </span>
      <span className="clip option-address">{detail}</span>
      <span className="option-note">{shortcut ? <kbd>{shortcut}</kbd> : kind}</span>
    </Command.Item>
  ))
}

export function Palette(): ReactNode {
  const spaces = useAppState((state) => state.spaces)
  const hasPage = useAppState((state) => state.address !== undefined)
  const commands = APP_COMMANDS.filter(
    ({ id, unlisted, needsPage }) => !unlisted && id !== 'palette' && (hasPage || !needsPage),
  ).map((each) => ({
    id: each.label,
    title: each.label,
    words: each.words,
    shortcut: shortcutOf(each),
    run: () => runCommand(each),
  }))
  const activeSpaceId = useAppState((state) => state.activeSpaceId)
  const tabs = spaces
    .filter((space) => offersTabs(space, activeSpaceId))
    .flatMap((space) => space.tabs.filter(({ url }) => url.startsWith('http')))
    .map(({ id, title, url }) => ({
      id,
      title: title || url,
      detail: shortAddress(url),
      run: () => switchToTab(id),
    }))
  const [query, setQuery] = useState('')
  const bookmarks = (useLibrary('listBookmarks', { query, folderId: null, limit: MOST_BOOKMARKS }) ?? []).flatMap(
    ({ id, title, url }) =>
      url && query.trim()
        ? {
            id: `bookmark ${id}`,
            title: title || url,
            detail: shortAddress(url),
            words: fold(title),
            run: () => openFromList(url),
          }
        : [],
  )
  return (
    <Dialog title="Command palette" size="wide" bare onClose={closeOverlay}>
      <Command className="palette" label={PURPOSE} filter={merit} loop vimBindings={false}>
        <div className="row">
          <Search />
          <Command.Input className="grow" placeholder={PURPOSE} onValueChange={setQuery} value={query} />
        </div>
        <Command.Empty className="muted">Nothing matches.</Command.Empty>
        <Command.List label="Matches">
          <Choices choices={commands} />
          <Choices kind="Tab" choices={tabs} />
          <Choices
            kind="Space"
            choices={spaces.map(({ id, name }) => ({ id, title: name, run: () => go('showSpace', { spaceId: id }) }))}
          />
          <Choices kind="Bookmark" choices={bookmarks} />
        </Command.List>
      </Command>
    </Dialog>
  )
}
