import Quill from 'quill'
import 'quill/dist/quill.snow.css'
import { showRichEditor } from '../support/editor-scenes.js'

void showRichEditor((place, paragraphs, readOnly) => {
  const quill = new Quill(place, { theme: 'snow', readOnly })
  quill.setText(paragraphs.join('\n'))
  return {
    lines: () => quill.getText().split('\n').slice(0, -1),
    bold: () =>
      quill
        .getContents()
        .map(({ insert, attributes }) => (attributes?.bold && typeof insert === 'string' ? insert : ''))
        .join(''),
  }
})
