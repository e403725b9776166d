import { useLayoutEffect, useRef, type DOMAttributes, type RefObject } from 'react'
import type { Task } from '../../../shared/tasks/task.ts'

const AT_END_TOLERANCE_PX = 24

type ScrollerProps = DOMAttributes<HTMLDivElement> & { ref: RefObject<HTMLDivElement | null> }

/** Keeps the newest step in view, and then the start of the result, unless the user is reading elsewhere. */
export function useFollowProgress({ remarks }: Task): ScrollerProps {
  const ref = useRef<HTMLDivElement>(null)
  const following = useRef(true)
  const lastTop = useRef(0)

  useLayoutEffect(() => {
    // Whoever has just said something wants to see what comes of it.
    if (remarks.length > 0) following.current = true
  }, [remarks.length])

  useLayoutEffect(() => {
    const scroller = ref.current!
    const observer = new ResizeObserver(() => {
      if (!following.current) return
      const result = scroller.querySelector<HTMLElement>('.result')
      const answer = result?.firstElementChild as HTMLElement | undefined
      // No further than shows the whole answer, so that a short task stays in view above it.
      const enough = answer && result!.offsetTop + answer.offsetHeight + AT_END_TOLERANCE_PX * 4 - scroller.clientHeight
      scroller.scrollTop = result ? Math.min(result.offsetTop, enough!) : scroller.scrollHeight
      lastTop.current = scroller.scrollTop
    })
    observer.observe(scroller.firstElementChild!)
    return () => observer.disconnect()
  }, [])

  return {
    ref,
    onScroll({ currentTarget: scroller }) {
      const { scrollTop, scrollHeight, clientHeight } = scroller
      if (scrollTop === lastTop.current) return
      // Being short of the end proves nothing by itself: a pause's card squeezes this area without the user's doing.
      if (scroller.querySelector('.result')) following.current = false
      else if (scrollHeight - scrollTop - clientHeight < AT_END_TOLERANCE_PX) following.current = true
      else if (scrollTop < lastTop.current) following.current = false
      lastTop.current = scrollTop
    },
    // What the user opens must not scroll away.
    onClickCapture({ target }) {
      if ((target as Element).closest('.timeline, .result')) following.current = false
    },
  }
}
