import { does, reads } from '../support/goals.js'

const TERMINAL = '[textbox] Terminal'
const run = (you, command) => you.do(['type', command, TERMINAL], ['press', 'Enter'])
const QUOTING = 'grep -c "A|b" ~/*.txt > $OUT'

export const goals = {
  shell: [
    reads('see the screen', (you) => you.look(), /Last login: Monday/),
    reads('run a command, and see its output', (you) => run(you, 'ls'), /notes\.txt +report\.csv/, { ran: ['ls'] }),
    reads('see output that comes late', (you) => run(you, 'build'), /Built 14 files/, { ran: ['build'] }),
    reads(
      'read the end of long output',
      (you) => run(you, 'log').then(() => you.look()),
      /entry 59(\n|\\n| )entry 60/,
      { ran: ['log'] },
    ),
    does('type capitals and signs', (you) => run(you, QUOTING), { ran: [QUOTING] }),
    does('interrupt', (you) => you.do(['type', 'sleep', TERMINAL], ['press', 'Control+C']), { ran: ['^C'] }),
  ],
}
