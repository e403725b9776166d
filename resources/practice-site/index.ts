import { AREAS } from './home.ts'

export { PRACTICE_LOGIN } from './account.ts'
export { VOUCHER_CODE } from './captcha.ts'
export { startPracticeSite, type PracticeSite } from './server.ts'
export type { PracticeState } from './state.ts'

/** The agent is given these as bookmarks, which is how it finds the site from an errand with no URL. */
export const PRACTICE_PAGES: { title: string; path: string }[] = AREAS.map(({ title, path }) => ({ title, path }))

/** The errands offered on the first-run screen. */
export function practiceErrands(): { title: string; text: string }[] {
  return [
    {
      title: "Export yesterday's orders",
      text: "Open the orders dashboard, filter yesterday's orders and download the CSV. Pause on an export confirmation, and tell me where the file landed",
    },
    {
      title: 'Find what needs my review',
      text: "List the notifications that need my review: repo, title, URL. Don't archive, don't mark anything as read",
    },
    {
      title: 'Buy a notebook',
      text: 'Buy one Pocket Notebook in the practice shop and tell me the order number',
    },
    {
      title: 'Get a voucher behind a captcha',
      text: 'Open the practice captcha page and tell me the voucher code',
    },
  ]
}
