import { does, NO_OPTION, reads, refuses } from '../support/goals.js'

export const goals = {
  selects: [
    reads('read the chosen option', (you) => you.value('Wood'), 'Ash'),
    does('choose several, one of them already chosen', (you) => you.select('Colours', 'Red, Blue'), {
      colours: ['Red', 'Blue'],
    }),
    does('choose from a slow search', (you) => you.select('City', 'Bern'), { city: 'Bern' }),
    refuses('an option that is not there', (you) => you.select('Wood', 'Pine'), NO_OPTION),
  ],
}
