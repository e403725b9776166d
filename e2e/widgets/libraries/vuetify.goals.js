import { stock } from '../support/data.js'
import { does, NO_OPTION, reads, refuses } from '../support/goals.js'
import { readsRows } from '../support/table-goals.js'

export const goals = {
  selects: [
    does('choose in a phrase', (you) => you.act('Select "Oak" in "Wood"'), { wood: 'Oak' }),
    does('choose several, one of them already chosen', (you) => you.select('Colours', 'Red, Blue'), {
      colours: ['Red', 'Blue'],
    }),
    does('choose far down a virtual list', (you) => you.select('Depot', 'Depot 310'), { depot: 'Depot 310' }),
    refuses('an option of another list', (you) => you.select('Wood', 'Red'), NO_OPTION),
  ],
  controls: [
    reads(
      'read which switch is on',
      async (you) => [await you.is('Alerts', 'checked'), await you.is('Backups', 'checked')],
      [true, false],
    ),
    does('move a slider by keys', (you) => you.press('ArrowRight', '[slider]', 12), { volume: 42 }),
    does('change a date', (you) => you.fill('Departure', '3 June 2027'), { departure: '2027-06-03' }),
  ],
  table: [readsRows('read every page', stock(47))],
}
