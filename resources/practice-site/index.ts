import { AREAS } from './home.ts'

export { PRACTICE_LOGIN } from './account.ts'
export { VOUCHER_CODE } from './captcha.ts'
export { startPracticeSite, type PracticeSite } from './server.ts'
export type { PracticeState } from './state.ts'

/** The agent is given these as bookmarks, which is how it finds the site from an errand with no URL. */
export const PRACTICE_PAGES: { title: string; path: string }[] = AREAS.map(({ title, path }) => ({ title, path }))

export interface PracticeErrand {
  id: string
  title: string
  /** The errand as a task for the agent. */
  text: string
  /** The same as a routine: the page that it opens, and its steps from there. */
  path: string
  steps: string[]
}

/** The errands offered on the first-run screen. */
export function practiceErrands(): PracticeErrand[] {
  return [
    {
      id: 'orders',
      title: "Export yesterday's orders",
      text: "Open the orders dashboard, filter yesterday's orders and download the CSV. Pause on an export confirmation, and tell me where the file landed",
      path: '/orders',
      steps: [
        'Choose "Yesterday" in "Period"',
        'Click "Export CSV"',
        'Click "Export" in the dialog',
        'Expect a download',
      ],
    },
    {
      id: 'reviews',
      title: 'Find what needs my review',
      text: "List the notifications that need my review: repo, title, URL. Don't archive, don't mark anything as read",
      path: '/notifications',
      steps: ['Read the table where "Reason" is "Review requested" with the columns "Repo", "Title", "Title URL"'],
    },
    {
      id: 'notebook',
      title: 'Buy a notebook',
      text: 'Buy one Pocket Notebook in the practice shop and tell me the order number',
      path: '/shop',
      steps: [
        'Click "Add to cart" in the row for "Pocket Notebook"',
        'Click "Go to checkout"',
        'Click the Pay button',
        'Read "Your order number is …"',
      ],
    },
    {
      id: 'voucher',
      title: 'Get a voucher behind a captcha',
      text: 'Open the practice captcha page and tell me the voucher code',
      path: '/captcha',
      steps: ['Read "Your voucher code is"'],
    },
  ]
}
