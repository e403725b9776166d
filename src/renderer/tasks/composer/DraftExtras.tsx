import { AppWindow, MessageCircleQuestion, Paperclip, TextQuote, X } from 'lucide-react'
import { memo, useEffect, type ReactNode } from 'react'
import type { WindowState } from '../../../shared/bridge.ts'
import type { TabChoice } from '../../../shared/tasks/asked-tab.ts'
import { nameOf } from '../../../shared/tasks/files.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { attempt } from '../../commands/send.ts'
import { attach, stopAskingAbout, useDraft } from '../../state/draft.ts'
import { focusField } from '../../state/focus.ts'
import { activeSpace, activeTab, useAppState } from '../../state/window.ts'
import { Clipped } from '../../ui/Clipped.tsx'
import { IconButton } from '../../ui/controls/IconButton.tsx'

function usableTabId(state: WindowState): string | undefined {
  const space = activeSpace(state)
  const tab = activeTab(space)
  return space?.owner === 'user' && tab?.url.startsWith('http') ? tab.id : undefined
}

export const AttachButtons = memo(function AttachButtons(): ReactNode {
  const current = useAppState(usableTabId)
  const isUsed = useDraft(({ tabId }) => tabId !== undefined)
  const choose = (): void => attempt(async () => attach(await window.errand.call('chooseAttachments', undefined)))
  return (
    <>
      <IconButton icon={Paperclip} label="Attach files" onClick={choose} />
      <IconButton
        icon={AppWindow}
        label="Use the current tab"
        aria-pressed={isUsed}
        disabled={!isUsed && !current}
        onClick={() => useDraft.setState({ tabId: isUsed ? undefined : current, about: [] })}
      />
    </>
  )
})

function Removable({ icon, text, onRemove }: { icon: ReactNode; text: string; onRemove: () => void }): ReactNode {
  const remove = (): void => {
    onRemove()
    focusField('composer')
  }
  return (
    <li>
      {icon}
      <Clipped text={text} />
      <button aria-label={`Remove ${text}`} onClick={remove}>
        <X />
      </button>
    </li>
  )
}

const leaveTab = (): void => void useDraft.setState({ tabId: undefined })

function AskedChip({ tabId, selection }: TabChoice): ReactNode {
  const tab = useAppState(({ spaces }) => spaces.flatMap(({ tabs }) => tabs).find(({ id }) => id === tabId))
  const isGone = !tab
  useEffect(() => {
    if (isGone) stopAskingAbout(tabId)
  }, [isGone, tabId])
  return (
    tab && (
      <Removable
        icon={selection ? <TextQuote /> : <MessageCircleQuestion />}
        text={selection ? `“${clip(squash(selection), 120)}”` : tab.title || tab.url}
        onRemove={() => stopAskingAbout(tabId)}
      />
    )
  )
}

/** What a new task will be given. */
export const DraftChips = memo(function DraftChips(): ReactNode {
  const files = useDraft((draft) => draft.files)
  const about = useDraft((draft) => draft.about)
  const tabId = useDraft((draft) => draft.tabId)
  const tab = useAppState(({ spaces }) => spaces.flatMap(({ tabs }) => tabs).find(({ id }) => id === tabId))
  const isTabGone = tabId !== undefined && !tab
  useEffect(() => {
    if (isTabGone) leaveTab()
  }, [isTabGone])
  if (!tab && files.length + about.length === 0) return null
  return (
    <ul className="chips with-icons" aria-label="With this task" tabIndex={0}>
      {tab && <Removable icon={<AppWindow />} text={tab.title || tab.url} onRemove={leaveTab} />}
      {about.map((choice) => (
        <AskedChip key={choice.tabId} {...choice} />
      ))}
      {files.map((file) => (
        <Removable
          key={file.path}
          icon={<Paperclip />}
          text={nameOf(file.path)}
          onRemove={() => useDraft.setState({ files: files.filter((other) => other !== file) })}
        />
      ))}
    </ul>
  )
})
