import { editor } from 'monaco-editor/editor'
import 'monaco-editor/features/register.all'
import 'monaco-editor/languages/definitions/javascript/register'
import { showCodeEditor } from '../support/editor-scenes.js'

// With no worker configured, Monaco does that work in the page.
void showCodeEditor((place, value, readOnly) => {
  const view = editor.create(place, { value, readOnly, language: 'javascript' })
  return () => view.getValue()
})
