import { Editor } from '@tiptap/core'
import StarterKit from '@tiptap/starter-kit'
import { addTool, showRichEditor } from '../support/editor-scenes.js'

const textOf = (nodes) => nodes.map(({ text }) => text ?? '\n').join('')

void showRichEditor((element, paragraphs, isReadOnly) => {
  const content = paragraphs.map((text) => `<p>${text}</p>`).join('')
  const editor = new Editor({ element, content, editable: !isReadOnly, extensions: [StarterKit] })
  const blocks = () => editor.getJSON().content.map((block) => block.content ?? [])
  addTool(element, 'Bold', () => editor.chain().focus().toggleBold().run())
  return {
    lines: () => blocks().flatMap((nodes) => textOf(nodes).split('\n')),
    bold: () =>
      textOf(
        blocks()
          .flat()
          .filter(({ marks }) => marks?.some(({ type }) => type === 'bold')),
      ),
  }
})
