import { stock } from '../support/data.js'
import { CHOOSING, SLIDING, TOGGLING, WRITING } from '../support/form-goals.js'
import { does, NO_OPTION, refuses } from '../support/goals.js'
import { readsRows } from '../support/table-goals.js'

export const goals = {
  selects: CHOOSING,
  autocompletes: [
    does('choose far down a long list', (you) => you.select('Depot', 'Depot 310'), { depot: 'Depot 310' }),
    does('choose several', (you) => you.select('Stops', 'Bern, Lima'), { stops: ['Bern', 'Lima'] }),
    does('choose from a slow search', (you) => you.select('City', 'Lisbon'), { city: 'Lisbon' }),
    refuses('an option that is not there', (you) => you.select('Depot', 'Harbour'), NO_OPTION),
    refuses('to add one that is not there', (you) => you.select('Stops', 'Cairo'), NO_OPTION),
  ],
  controls: [
    ...TOGGLING,
    ...SLIDING,
    ...WRITING,
    does('set a slider to a value', (you) => you.fill('[slider] Volume', '75'), { volume: 75 }),
    does('give four stars', (you) => you.check('4 Stars'), { stars: 4 }),
  ],
  table: [readsRows('read every page', stock(34))],
}
