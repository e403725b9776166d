import { DISABLED, does, refuses } from '../support/goals.js'

export const goals = {
  selects: [
    does('choose what is already chosen', (you) => you.select('Wood', 'Ash'), {}),
    does('add two choices', (you) => you.select('Colours', 'Green, Blue'), { colours: ['Red', 'Green', 'Blue'] }),
    refuses('a disabled option', (you) => you.select('Wood', 'Teak'), DISABLED),
  ],
  controls: [
    does('turn a switch off', (you) => you.check('Alerts', false), { alerts: false }),
    does('set a slider to a value', (you) => you.fill('[slider] Volume', '75'), { volume: 75 }),
    does('set an amount that the field formats', (you) => you.fill('Budget', '12500'), { budget: 12500 }),
  ],
  pickers: [
    does('change a date that is shown in words', (you) => you.fill('Departure', '2027-06-03'), {
      departure: '2027-06-03',
    }),
    does('set a time that has a field for each part', (you) => you.fill('Pickup', '2:30 pm'), { pickup: /^14:30/ }),
  ],
}
