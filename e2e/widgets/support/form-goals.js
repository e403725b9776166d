// Goals that every kit of form controls shares. Their pages use the same labels and the same names in the state.
import { DISABLED, does, NO_OPTION, NOT_TAKEN, READ_ONLY, reads, refuses } from './goals.js'

/** Wood is Ash, and its Teak is disabled. Finish is disabled. */
export const CHOOSING_ONE = [
  reads('read the chosen option', (you) => you.value('Wood'), 'Ash'),
  does('choose an option whose label starts another', (you) => you.select('Wood', 'Oak'), { wood: 'Oak' }),
  does('choose in a phrase', (you) => you.act('Select "Birch" in "Wood"'), { wood: 'Birch' }),
  refuses('an option of another list', (you) => you.select('Wood', 'Red'), NO_OPTION),
  refuses('a disabled option', (you) => you.select('Wood', 'Teak'), DISABLED),
  refuses('a disabled select', (you) => you.select('Finish', 'Oak'), DISABLED),
]

/** Colours also takes several, and has Red. */
export const CHOOSING = [
  ...CHOOSING_ONE,
  does('choose several, one of them already chosen', (you) => you.select('Colours', 'Red, Blue'), {
    colours: ['Red', 'Blue'],
  }),
  does('choose what is already chosen', (you) => you.select('Colours', 'Red'), {}),
]

/** The switch Alerts is on, Backups is off and Audit is disabled. Terms is a checkbox. Delivery is Post or Courier. */
export const TOGGLING = [
  reads(
    'read which switch is on',
    async (you) => [await you.is('Alerts', 'checked'), await you.is('Backups', 'checked')],
    [true, false],
  ),
  does('turn a switch off', (you) => you.check('Alerts', false), { alerts: false }),
  does('tick a box and a radio button', (you) => you.do(['check', 'Terms'], ['check', '[radio] Courier']), {
    terms: true,
    delivery: 'Courier',
  }),
  refuses('a disabled switch', (you) => you.check('Audit'), DISABLED),
]

/** Volume is 30 of 100. */
export const SLIDING = [
  reads('read a slider', (you) => you.value('[slider] Volume'), '30'),
  does('move a slider by keys', (you) => you.press('ArrowRight', '[slider] Volume', 12), { volume: 42 }),
]

/** Name and Notes are text fields, and Account is read-only. */
export const WRITING = [
  does(
    'fill a form by its labels',
    (you) => you.act('fill_form', JSON.stringify({ Name: 'Test Buyer', Notes: 'One\nTwo' })),
    { name: 'Test Buyer', notes: 'One\nTwo' },
  ),
  refuses('a read-only field', (you) => you.fill('Account', 'B-2'), READ_ONLY),
]

/** Depot is a virtual list, City a slow search, Region a tree and Market a cascade of menus. */
export const SEARCHING = [
  does('choose far down a virtual list', (you) => you.select('Depot', 'Depot 310'), { depot: 'Depot 310' }),
  does('choose from a slow search', (you) => you.select('City', 'Lisbon'), { city: 'Lisbon' }),
  does('choose in a closed branch of a tree', (you) => you.select('Region', 'Japan'), { region: 'Japan' }),
  does('choose by a path', (you) => you.select('Market', 'Europe > Spain'), { market: ['Europe', 'Spain'] }),
  refuses('a path that is not there', (you) => you.select('Market', 'Asia > Spain'), NO_OPTION),
]

/** Arrival is empty. Departure is 10 May 2027, and shows its day first. Pickup is a time. */
export const DATING = [
  does('set a date', (you) => you.fill('Arrival', '2027-03-04'), { arrival: '2027-03-04' }),
  does('change a date that shows its day first', (you) => you.fill('Departure', 'June 3, 2027'), {
    departure: '2027-06-03',
  }),
  does('set a time', (you) => you.fill('Pickup', '2:30 pm'), { pickup: '14:30' }),
  refuses('a day that does not exist', (you) => you.fill('Departure', '30 February 2027'), NOT_TAKEN),
]
