import { registerRichText } from '@lexical/rich-text'
import { $createParagraphNode, $createTextNode, $getRoot, createEditor, FORMAT_TEXT_COMMAND } from 'lexical'
import { addTool, showRichEditor } from '../support/editor-scenes.js'

void showRichEditor((place, paragraphs, isReadOnly) => {
  const editor = createEditor({ editable: !isReadOnly })
  Object.assign(place, { contentEditable: !isReadOnly, role: 'textbox' })
  editor.setRootElement(place)
  registerRichText(editor)
  const nodes = () => paragraphs.map((text) => $createParagraphNode().append($createTextNode(text)))
  editor.update(() => $getRoot().append(...nodes()), { discrete: true })
  addTool(place, 'Bold', () => editor.dispatchCommand(FORMAT_TEXT_COMMAND, 'bold'))
  const texts = (choose) => editor.getEditorState().read(() => choose($getRoot()).map((node) => node.getTextContent()))
  return {
    lines: () => texts((root) => root.getChildren()).flatMap((text) => text.split('\n')),
    bold: () => texts((root) => root.getAllTextNodes().filter((node) => node.hasFormat('bold'))).join(''),
  }
})
