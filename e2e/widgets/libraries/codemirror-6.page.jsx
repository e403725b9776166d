import { javascript } from '@codemirror/lang-javascript'
import { EditorState } from '@codemirror/state'
import { basicSetup, EditorView } from 'codemirror'
import { showCodeEditor } from '../support/editor-scenes.js'

void showCodeEditor((parent, doc, isReadOnly) => {
  const fillsParent = EditorView.theme({ '&': { height: '100%' } })
  const extensions = [basicSetup, javascript(), fillsParent, EditorState.readOnly.of(isReadOnly)]
  const view = new EditorView({ parent, doc, extensions })
  return () => view.state.doc.toString()
})
