import type { ReactNode } from 'react'
import Markdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { WebLink } from '../ui/WebLink.tsx'
import './answer.css'

const components: Components = {
  a: WebLink,
  // Fetching an image would let a fooled model carry data away in its address.
  img: ({ alt }) => alt,
  table: ({ children }) => (
    <div className="answer-table">
      <table>{children}</table>
    </div>
  ),
}

/** The model's Markdown. With no plugin for raw HTML, any tags in it show as text. */
export function Answer({ markdown }: { markdown: string }): ReactNode {
  return (
    <div className="answer" dir="auto">
      <Markdown remarkPlugins={[[remarkGfm, { singleTilde: false }]]} components={components}>
        {markdown}
      </Markdown>
    </div>
  )
}
