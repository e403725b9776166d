import { does, sees } from '../support/goals.js'

// Nothing on a canvas has a label, so these are the points that a screenshot would give.
const DEPOT = '366,226'

export const goals = {
  plan: [
    sees("read a feature's popup", (you) => you.click(DEPOT), /Open until 18:00/, { hasPopup: true }),
    does('pan by keys', (you) => you.press('ArrowRight', 'Site plan'), { centre: [130, 0] }),
    does('zoom in', (you) => you.act('Click "Zoom in"'), { zoom: 2 }),
  ],
}
