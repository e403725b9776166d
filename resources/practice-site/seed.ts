export type Reason = 'Review requested' | 'Mention' | 'CI failed' | 'Subscribed'

export interface Order {
  id: number
  /** A local date, YYYY-MM-DD. */
  date: string
  daysAgo: number
  customer: string
  totalCents: number
  status: 'Paid' | 'Shipped' | 'Refunded'
}

export interface InboxNotification {
  id: number
  repo: string
  title: string
  path: string
  reason: Reason
  read: boolean
  archived: boolean
}

export interface Product {
  id: string
  name: string
  description: string
  priceCents: number
}

export const PRODUCTS: Product[] = [
  { id: 'notebook', name: 'Pocket Notebook', description: 'Dotted, 64 pages', priceCents: 650 },
  { id: 'pencils', name: 'Pencil Set', description: 'Six cedar pencils', priceCents: 900 },
  { id: 'mug', name: 'Enamel Mug', description: 'Holds 350 ml', priceCents: 1400 },
  { id: 'tote', name: 'Canvas Tote', description: 'Fits a laptop', priceCents: 2200 },
  { id: 'lamp', name: 'Desk Lamp', description: 'Warm light, dimmable', priceCents: 4800 },
  { id: 'clock', name: 'Wall Clock', description: 'Silent sweep', priceCents: 3500 },
]

const CUSTOMERS = [
  'Pebble Bakery',
  'Foghorn Books',
  'Tin Kite Studio',
  'Mossy Oar Cafe',
  'Lantern Labs',
  'Quiet Gear Cycles',
  'Saltmarsh Print',
  'Paper Moth Films',
  'Two Ferns Florist',
]

/** How many orders each day has, starting from today. */
const ORDERS_PER_DAY = [4, 7, 3, 4, 2, 3, 3, 2, 3, 2, 3, 1, 2, 1]
const NEWEST_ORDER_ID = 1040

function localDate(today: Date, daysAgo: number): string {
  // Calendar arithmetic, because a day is not 24 hours when the clocks change.
  const day = new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysAgo)
  return [day.getFullYear(), day.getMonth() + 1, day.getDate()].map((part) => String(part).padStart(2, '0')).join('-')
}

export function seedOrders(today: Date): Order[] {
  return ORDERS_PER_DAY.flatMap((count, daysAgo) => Array<number>(count).fill(daysAgo)).map((daysAgo, index) => ({
    id: NEWEST_ORDER_ID - index,
    date: localDate(today, daysAgo),
    daysAgo,
    customer: CUSTOMERS[(index * 4) % CUSTOMERS.length]!,
    totalCents: 1800 + ((index * 137 + 61) % 420) * 50,
    status: daysAgo < 2 ? 'Paid' : 'Shipped',
  }))
}

const NOTIFICATIONS: [repo: string, title: string, reason: Reason, read: boolean][] = [
  ['fernway/storefront', 'Add gift notes to checkout', 'Review requested', false],
  ['fernway/billing', 'Nightly build failed on main', 'CI failed', false],
  ['fernway/docs', 'Clarify the returns policy', 'Mention', false],
  ['fernway/billing', 'Round tax per line item', 'Review requested', false],
  ['fernway/storefront', 'Release 4.2 is out', 'Subscribed', true],
  ['fernway/warehouse', 'Label printer drops jobs', 'Mention', false],
  ['fernway/warehouse', 'Retry failed stock syncs', 'Review requested', false],
  ['fernway/storefront', 'Lint failed on dark-mode', 'CI failed', true],
  ['fernway/docs', 'Plan the spring catalog', 'Subscribed', false],
]

export function seedNotifications(): InboxNotification[] {
  return NOTIFICATIONS.map(([repo, title, reason, read], index) => {
    const id = index + 1
    return { id, repo, title, path: `/notifications/${id}`, reason, read, archived: false }
  })
}
