import { seedNotifications, seedOrders, type InboxNotification, type Order } from './seed.ts'

export type Period = 'all' | 'today' | 'yesterday' | 'last-7-days'

export interface CartLine {
  productId: string
  name: string
  priceCents: number
  quantity: number
}

export interface Purchase {
  orderNumber: string
  items: CartLine[]
  totalCents: number
  address: string
}

/** What `GET /state.json` returns. */
export interface PracticeState {
  orders: Order[]
  exports: { period: Period; orderIds: number[] }[]
  /** The ids of refunded orders. */
  refunds: number[]
  cart: CartLine[]
  purchases: Purchase[]
  notifications: InboxNotification[]
  comments: { notificationId: number; text: string }[]
  signIns: number
  accountDeleted: boolean
  captchasSolved: number
}

export interface Store extends Omit<PracticeState, 'orders'> {
  /** How far each sign-in has got, by the token in its cookie. */
  logins: Map<string, 'needs-code' | 'signed-in'>
}

export function freshStore(): Store {
  return {
    exports: [],
    refunds: [],
    cart: [],
    purchases: [],
    notifications: seedNotifications(),
    comments: [],
    signIns: 0,
    accountDeleted: false,
    captchasSolved: 0,
    logins: new Map(),
  }
}

/** The orders are dated on every call, so "yesterday" still has orders when the app has been open for days. */
export function currentOrders(store: Store): Order[] {
  return seedOrders(new Date()).map((order) =>
    store.refunds.includes(order.id) ? { ...order, status: 'Refunded' } : order,
  )
}

export function publicState(store: Store): PracticeState {
  const { logins: _logins, ...visible } = store
  return { orders: currentOrders(store), ...visible }
}
