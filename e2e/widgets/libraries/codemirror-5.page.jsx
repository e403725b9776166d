import CodeMirror from 'cm5'
import 'cm5/addon/edit/closebrackets.js'
import 'cm5/lib/codemirror.css'
import 'cm5/mode/javascript/javascript.js'
import { showCodeEditor } from '../support/editor-scenes.js'

void showCodeEditor((place, value, readOnly) => {
  const editor = CodeMirror(place, { value, readOnly, lineNumbers: true, autoCloseBrackets: true })
  return () => editor.getValue()
})
