import type { ReactNode } from 'react'

/** One line of text that came from elsewhere. Neither its length nor its direction affects what is around it. */
export function Clipped({ text }: { text: string }): ReactNode {
  return (
    <span className="clip" dir="auto" title={text}>
      {text}
    </span>
  )
}
