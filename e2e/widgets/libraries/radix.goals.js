import { CHOOSING_ONE, SLIDING, TOGGLING } from '../support/form-goals.js'
import { DISABLED, does, refuses, sees } from '../support/goals.js'

export const goals = {
  selects: [
    ...CHOOSING_ONE,
    does('choose far down a long list', (you) => you.select('Depot', 'Depot 110'), { depot: 'Depot 110' }),
  ],
  controls: [
    ...TOGGLING,
    ...SLIDING,
    does('set a slider to a value', (you) => you.fill('[slider] Volume', '75'), { volume: 75 }),
  ],
  menus: [
    does('choose a command', (you) => you.select('File', 'Duplicate'), { ran: 'Duplicate' }),
    does('choose in a submenu', (you) => you.select('File', 'Export > As CSV'), { ran: 'As CSV' }),
    does('tick an item', (you) => you.do(['click', 'File'], ['check', 'Show grid']), { grid: true }),
    does('use a context menu', (you) => you.do(['click', 'report.txt', { button: 'right' }], ['click', 'Rename']), {
      ran: 'Rename',
    }),
    refuses('a disabled command', (you) => you.select('File', 'Print'), DISABLED),
  ],
  panels: [
    sees('open a tab, and see its text', (you) => you.click('Returns'), /3 returns/, { tab: 'Returns' }),
    sees('open a section, and see its text', (you) => you.click('Shipping'), /4 days/, { section: 'Shipping' }),
    does(
      'choose inside a dialog',
      (you) => you.do(['click', 'Options'], ['select', 'Wood', 'Oak'], ['click', 'Close']),
      { wood: 'Oak' },
    ),
  ],
}
