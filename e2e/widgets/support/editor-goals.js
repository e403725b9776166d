// Each editor's page has one editor, with the label that its library gives it.
import { CODE, program } from './data.js'
import { does, READ_ONLY, reads, refuses } from './goals.js'

const EDITOR = '[textbox]'

const readCode = async (you) => /^```\w*\n([^]*)\n```/m.exec(await you.read(EDITOR))?.[1]
const append = (text) => (you) => you.do(['press', 'Control+End', EDITOR], ['type', text])

export const CODE_GOALS = {
  short: [
    reads('read the text in a snapshot', (you) => you.value(EDITOR), 'let a = 1'),
    does('replace the text with indented code', (you) => you.fill(EDITOR, CODE), { text: CODE }),
    does('type at the end', append('0 + 2'), { text: 'let a = 10 + 2' }),
    does('write 300 lines', (you) => you.fill(EDITOR, program(300)), { text: program(300) }),
  ],
  long: [
    reads('read 400 lines with their indents', readCode, program(400)),
    does('clear the text', (you) => you.fill(EDITOR, ''), { text: '' }),
  ],
  locked: [refuses('a read-only editor', (you) => you.fill(EDITOR, 'let a = 2'), READ_ONLY)],
}

export const RICH_TEXT_GOALS = {
  letter: [
    reads('read both paragraphs', (you) => you.read(EDITOR), /Dear team,\n+The order ships by Friday\./),
    does('replace the text with three lines', (you) => you.fill(EDITOR, 'One\nTwo\nThree'), {
      lines: ['One', 'Two', 'Three'],
    }),
    does('type at the end', append(' Thanks!'), { lines: ['Dear team,', 'The order ships by Friday. Thanks!'] }),
    does(
      'make two words bold',
      (you) => you.do(['find', 'by Friday', { highlight: true }], ['click', '[button] bold']),
      {
        bold: 'by Friday',
      },
    ),
    does('clear the text', (you) => you.fill(EDITOR, ''), { lines: [''] }),
  ],
  locked: [reads('read a read-only document', (you) => you.read(), /Dear team,\n+The order ships by Friday\./)],
}
