import { does } from '../support/goals.js'

export const goals = {
  phone: [
    does('fill a foreign number', (you) => you.fill('[textbox] Phone', '+44 20 7946 0000'), {
      number: '+442079460000',
      country: 'gb',
    }),
    does('choose a country', (you) => you.select('country', 'Norway'), { country: 'no' }),
  ],
}
