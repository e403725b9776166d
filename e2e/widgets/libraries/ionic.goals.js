import { CHOOSING, SLIDING, TOGGLING, WRITING } from '../support/form-goals.js'
import { does } from '../support/goals.js'

export const goals = {
  selects: [
    ...CHOOSING,
    does('choose in a popover', (you) => you.select('Frame', 'Birch'), { frame: 'Birch' }),
    does('choose in an action sheet', (you) => you.select('Trim', 'Blue'), { trim: 'Blue' }),
  ],
  controls: [
    ...TOGGLING,
    ...SLIDING,
    ...WRITING,
    does('switch a segment', (you) => you.click('Board'), { view: 'Board' }),
  ],
  calendar: [does('pick a day', (you) => you.click('May 21'), { day: /^2027-05-21/ })],
}
