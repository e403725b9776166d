import { does, sees } from '../support/goals.js'

const TERMINAL = '[textbox] Terminal'
const run = (you, command) => you.do(['type', command, TERMINAL], ['press', 'Enter'])
const QUOTING = 'grep -c "A|b" ~/*.txt > $OUT'

export const goals = {
  shell: [
    sees('see the screen', (you) => you.look(), /Last login: Monday/),
    sees('run a command, and see its output', (you) => run(you, 'ls'), /notes\.txt +report\.csv/, { ran: ['ls'] }),
    sees('see output that comes late', (you) => run(you, 'build'), /Built 14 files/, { ran: ['build'] }),
    sees('read the end of long output', (you) => run(you, 'log').then(() => you.look()), /entry 59(\n|\\n| )entry 60/, {
      ran: ['log'],
    }),
    does('type capitals and signs', (you) => run(you, QUOTING), { ran: [QUOTING] }),
    does('interrupt', (you) => you.do(['type', 'sleep', TERMINAL], ['press', 'Control+C']), { ran: ['^C'] }),
  ],
}
