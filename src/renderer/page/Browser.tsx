import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import type { Reply } from '../../shared/browser/questions.ts'
import { userControls, type SpaceState } from '../../shared/browser/space.ts'
import { ActiveScreen } from '../app/ActiveScreen.tsx'
import { Inspector } from '../inspector/Inspector.tsx'
import { BookmarksBar } from '../library/BookmarksBar.tsx'
import { WatchThis } from '../routines/watch/WatchThis.tsx'
import { RecordingBar } from '../routines/teach/RecordingBar.tsx'
import { SaveOfferBar } from '../passwords/SaveOfferBar.tsx'
import { SpaceEditor } from '../spaces/SpaceEditor.tsx'
import { statusOf } from '../spaces/status.ts'
import { useBrowsing } from '../state/browsing.ts'
import { useLayout } from '../state/layout.ts'
import { send } from '../commands/send.ts'
import { activeSpace, activeTab, useWindow } from '../state/window.ts'
import { ControlBar } from './ControlBar.tsx'
import { FindBar } from './FindBar.tsx'
import { LivePicture } from './LivePicture.tsx'
import { LoadError } from './LoadError.tsx'
import { NativePage } from './NativePage.tsx'
import { NewTabPage } from './NewTabPage.tsx'
import { fitsInBar, QuestionBar } from './questions/QuestionBar.tsx'
import { QuestionBox } from './questions/QuestionBox.tsx'
import { Toolbar } from './Toolbar.tsx'
import './page.css'

export function Browser({ state }: { state: WindowState }): ReactNode {
  const hasScreen = useWindow((store) => store.screen !== undefined)
  const inspection = useWindow((store) => store.inspection)
  const findingIn = useBrowsing((store) => store.finding?.tabId)
  const hasBookmarksBar = useLayout((layout) => layout.bookmarksBar)
  const space = activeSpace(state)
  const tab = activeTab(space)
  const ownTab = space && userControls(space) && !hasScreen && !inspection ? tab : undefined
  const question = ownTab?.question
  const answer = (reply?: Reply): void => send('answerQuestion', { tabId: tab!.id, questionId: question!.id, reply })
  return (
    <main className="browser">
      <Toolbar tab={tab} readOnly={space !== undefined && !userControls(space)} />
      {hasBookmarksBar && !hasScreen && <BookmarksBar />}
      {space && !hasScreen && <ControlBar space={space} status={statusOf(space, state)} />}
      <RecordingBar />
      {question && fitsInBar(question) && <QuestionBar key={question.id} question={question} answer={answer} />}
      <WatchThis tabId={ownTab?.id} />
      {ownTab && state.saveOffer && <SaveOfferBar key={state.saveOffer.id} tabId={ownTab.id} offer={state.saveOffer} />}
      {ownTab && ownTab.id === findingIn && <FindBar key={ownTab.id} />}
      <div className="page-area">
        {hasScreen ? (
          <ActiveScreen />
        ) : inspection ? (
          <Inspector inspection={inspection} />
        ) : (
          <Page space={space} state={state} />
        )}
        {question && !fitsInBar(question) && <QuestionBox key={question.id} question={question} answer={answer} />}
      </div>
      <SpaceEditor />
    </main>
  )
}

function Page({ space, state }: { space: SpaceState | undefined; state: WindowState }): ReactNode {
  const tab = activeTab(space)
  const isWatching = space !== undefined && !userControls(space)
  if (tab?.error) return <LoadError tab={tab} code={tab.error} canAct={!isWatching} />
  if (isWatching) return <LivePicture space={space} tab={tab} />
  if (tab?.url) return <NativePage tabId={tab.id} />
  return <NewTabPage practiceUrl={state.practice.url} localPagesOnly={state.localPagesOnly} />
}
