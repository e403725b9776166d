import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { createEditor, Editor, Node } from 'slate'
import { Editable, Slate, withReact } from 'slate-react'
import { addTool, showRichEditor } from '../support/editor-scenes.js'

const renderLeaf = ({ attributes, children, leaf }) => (
  <span {...attributes}>{leaf.bold ? <strong>{children}</strong> : children}</span>
)

void showRichEditor((place, paragraphs, isReadOnly) => {
  const editor = withReact(createEditor())
  const view = (
    <Slate editor={editor} initialValue={paragraphs.map((text) => ({ children: [{ text }] }))}>
      <Editable readOnly={isReadOnly} renderLeaf={renderLeaf} placeholder="Write a letter" />
    </Slate>
  )
  flushSync(() => createRoot(place).render(view))
  addTool(place, 'Bold', () => Editor.addMark(editor, 'bold', true))
  return {
    lines: () => editor.children.flatMap((block) => Node.string(block).split('\n')),
    bold: () => [...Node.texts(editor)].map(([{ bold, text }]) => (bold ? text : '')).join(''),
  }
})
