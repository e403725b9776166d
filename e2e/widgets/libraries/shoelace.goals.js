import { DISABLED, does, reads, refuses } from '../support/goals.js'

const FORM = { Name: 'Test Buyer', Arrival: '4 March 2027', Backups: true }

export const goals = {
  controls: [
    reads('read the chosen option', (you) => you.value('Wood'), 'Ash'),
    does('choose an option whose label starts another', (you) => you.select('Wood', 'Oak'), { wood: 'Oak' }),
    does('fill a form by its labels', (you) => you.act('fill_form', JSON.stringify(FORM)), {
      name: 'Test Buyer',
      arrival: '2027-03-04',
      backups: true,
    }),
    does('give four stars', (you) => you.fill('[slider] Stars', '4'), { stars: 4 }),
    refuses('a disabled switch', (you) => you.check('Audit'), DISABLED),
  ],
}
