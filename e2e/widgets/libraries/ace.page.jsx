import ace from 'ace-builds'
import 'ace-builds/src-noconflict/mode-javascript'
import { showCodeEditor } from '../support/editor-scenes.js'

void showCodeEditor((place, value, readOnly) => {
  const editor = ace.edit(place, { value, readOnly, useWorker: false, mode: 'ace/mode/javascript' })
  return () => editor.getValue()
})
