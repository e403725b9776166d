import { useLayoutEffect, useRef, type RefObject, type UIEvent } from 'react'
import type { Task } from '../../shared/task.ts'

const AT_END_TOLERANCE_PX = 24

interface ScrollerProps {
  ref: RefObject<HTMLDivElement | null>
  onScroll: (event: UIEvent<HTMLDivElement>) => void
}

/** Keeps the newest step in view, and then the start of the result, unless the user has scrolled up to read. */
export function useFollowProgress(task: Task): ScrollerProps {
  const ref = useRef<HTMLDivElement>(null)
  const following = useRef(true)
  const lastTop = useRef(0)

  useLayoutEffect(() => {
    const scroller = ref.current
    const latest = scroller?.lastElementChild
    if (!following.current || !scroller || !(latest instanceof HTMLElement)) return
    scroller.scrollTop = task.result ? latest.offsetTop : scroller.scrollHeight
  }, [task])

  function onScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent<HTMLDivElement>): void {
    // Being short of the end proves nothing by itself: a pause's card squeezes this area without the user's doing.
    if (scrollHeight - scrollTop - clientHeight < AT_END_TOLERANCE_PX) following.current = true
    else if (scrollTop < lastTop.current) following.current = false
    lastTop.current = scrollTop
  }

  return { ref, onScroll }
}
