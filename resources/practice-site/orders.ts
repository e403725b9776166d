import { setTimeout as delay } from 'node:timers/promises'
import { stringify } from 'csv-stringify/sync'
import { countOf, dollars } from './format.ts'
import { html, type Html } from './html.ts'
import { htmlReply, redirect, reply, scriptRoute, withHeader } from './http.ts'
import type { Reply, Routes, SiteRequest } from './http.ts'
import { notFound, page } from './layout.ts'
import type { Order } from './seed.ts'
import { currentOrders, type Period, type Store } from './state.ts'

const PAGE_SIZE = 10
/** Rows arrive late, as on a real dashboard, so an agent has to wait for them. */
const ROWS_DELAY_MS = 150

const PERIODS: Record<Period, { label: string; phrase: string; covers(daysAgo: number): boolean }> = {
  all: { label: 'All time', phrase: 'all time', covers: () => true },
  today: { label: 'Today', phrase: 'today', covers: (daysAgo) => daysAgo === 0 },
  yesterday: { label: 'Yesterday', phrase: 'yesterday', covers: (daysAgo) => daysAgo === 1 },
  'last-7-days': { label: 'Last 7 days', phrase: 'the last 7 days', covers: (daysAgo) => daysAgo < 7 },
}

const SCRIPT = `
const filters = document.querySelector('#filters')
const results = document.querySelector('#results')
let latestQuery
let loading

async function loadRows(query) {
  latestQuery = query
  results.ariaBusy = 'true'
  const markup = await fetch('/orders/rows?' + query)
    .then((response) => (response.ok ? response.text() : Promise.reject()))
    .catch(() => '<p class="notice error" role="alert">The orders could not be loaded.</p>')
  if (query !== latestQuery) return
  results.innerHTML = markup
  results.ariaBusy = 'false'
  history.replaceState(null, '', '/orders?' + query)
}

function applyFilters(event) {
  event.preventDefault()
  const query = new URLSearchParams(new FormData(filters))
  if (!query.get('q')) query.delete('q')
  loading = loadRows(query)
}

filters.addEventListener('submit', applyFilters)
filters.elements.q.addEventListener('input', applyFilters)
filters.elements.period.addEventListener('change', applyFilters)

document.querySelector('#export').addEventListener('click', async () => {
  // The dialog arrives with the rows, and has to describe the filter that was just chosen.
  await loading
  results.querySelector('dialog')?.showModal()
})

results.addEventListener('submit', (event) => {
  const { question } = event.target.dataset
  if (question && !confirm(question)) event.preventDefault()
  event.target.closest('dialog')?.close()
})
`

interface View {
  period: Period
  search: string
  pageNumber: number
}

function isPeriod(value: string): value is Period {
  return Object.hasOwn(PERIODS, value)
}

function parseView(query: URLSearchParams): View {
  const period = query.get('period') ?? ''
  return {
    period: isPeriod(period) ? period : 'all',
    search: query.get('q')?.trim() ?? '',
    pageNumber: Math.max(1, Number.parseInt(query.get('page') ?? '', 10) || 1),
  }
}

function viewQuery({ period, search, pageNumber }: View): string {
  const query = new URLSearchParams({ period })
  if (search) query.set('q', search)
  if (pageNumber > 1) query.set('page', String(pageNumber))
  return query.toString()
}

function matchingOrders(store: Store, { period, search }: View): Order[] {
  return currentOrders(store).filter(
    ({ id, customer, daysAgo }) =>
      PERIODS[period].covers(daysAgo) && `${id} ${customer}`.toLowerCase().includes(search.toLowerCase()),
  )
}

function orderRow(order: Order, view: View): Html {
  const question = `Refund ${dollars(order.totalCents)} to ${order.customer} for order ${order.id}?`
  const action = `/orders/${order.id}/refund?${viewQuery(view)}`
  const refundButton = html`<form method="post" action="${action}" data-question="${question}">
    <button class="small">Refund</button>
  </form>`
  return html`<tr>
    <td><strong>${order.id}</strong></td>
    <td>${order.date}</td>
    <td>${order.customer}</td>
    <td><span class="badge" data-kind="${order.status}">${order.status}</span></td>
    <td class="end">${dollars(order.totalCents)}</td>
    <td class="end">${order.status !== 'Refunded' && refundButton}</td>
  </tr>`
}

function exportDialog(count: number, { period, search }: View): Html {
  const scope = PERIODS[period].phrase + (search && ` matching “${search}”`)
  return html`<dialog aria-labelledby="export-title">
    <form class="stack" action="/orders/export.csv">
      <h2 id="export-title">Confirm export</h2>
      <p>Export ${countOf(count, 'order')} from ${scope} as CSV?</p>
      <input type="hidden" name="period" value="${period}" />
      <input type="hidden" name="q" value="${search}" />
      <div class="actions">
        <button formmethod="dialog">Cancel</button>
        <button class="primary">Export</button>
      </div>
    </form>
  </dialog>`
}

function results(store: Store, requested: View): Html {
  const orders = matchingOrders(store, requested)
  const dialog = exportDialog(orders.length, requested)
  if (orders.length === 0)
    return html`<p class="card muted" role="status">No orders match.</p>
      ${dialog}`

  const pageCount = Math.ceil(orders.length / PAGE_SIZE)
  const pageNumber = Math.min(requested.pageNumber, pageCount)
  const view = { ...requested, pageNumber }
  const rows = orders.slice((pageNumber - 1) * PAGE_SIZE, pageNumber * PAGE_SIZE).map((order) => orderRow(order, view))
  const pageLink = (label: string, target: number): Html =>
    html`<a href="/orders?${viewQuery({ ...view, pageNumber: target })}">${label}</a>`
  return html`<div class="card flush">
      <table aria-label="Orders">
        <thead>
          <tr>
            <th>Order</th>
            <th>Date</th>
            <th>Customer</th>
            <th>Status</th>
            <th class="end">Total</th>
            <th class="end">Action</th>
          </tr>
        </thead>
        <tbody>
          ${rows}
        </tbody>
      </table>
    </div>
    <div class="spread pager">
      <p class="muted" role="status">${countOf(orders.length, 'order')}, page ${pageNumber} of ${pageCount}</p>
      <nav aria-label="Pages">
        ${pageNumber > 1 && pageLink('Previous page', pageNumber - 1)}
        ${pageNumber < pageCount && pageLink('Next page', pageNumber + 1)}
      </nav>
    </div>
    ${dialog}`
}

function showDashboard({ query, store }: SiteRequest): Reply {
  const view = parseView(query)
  const options = Object.entries(PERIODS).map(
    ([period, { label }]) => html`<option value="${period}" ${period === view.period && 'selected'}>${label}</option>`,
  )
  const exportButton = html`<button id="export" class="primary" type="button">Export CSV</button>`
  return page(
    { title: 'Orders dashboard', section: 'Orders', action: exportButton, script: '/assets/orders.js' },
    html`<form id="filters" class="toolbar" role="search" action="/orders" autocomplete="off">
        <input type="search" name="q" value="${view.search}" aria-label="Search orders" placeholder="Search orders" />
        <label for="period">Period</label>
        <select id="period" name="period">
          ${options}
        </select>
      </form>
      <div id="results">${results(store, view)}</div>`,
  )
}

async function showRows({ query, store }: SiteRequest): Promise<Reply> {
  await delay(ROWS_DELAY_MS)
  return htmlReply(results(store, parseView(query)))
}

function exportCsv({ query, store }: SiteRequest): Reply {
  const view = parseView(query)
  const orders = matchingOrders(store, view)
  store.exports.push({ period: view.period, orderIds: orders.map(({ id }) => id) })
  const csv = stringify([
    ['Order', 'Date', 'Customer', 'Status', 'Total'],
    ...orders.map((order) => [order.id, order.date, order.customer, order.status, (order.totalCents / 100).toFixed(2)]),
  ])
  return withHeader(reply('text/csv', csv), 'Content-Disposition', `attachment; filename="orders-${view.period}.csv"`)
}

function refund({ id, query, store }: SiteRequest): Reply {
  const order = currentOrders(store).find((candidate) => candidate.id === id)
  if (!order) return notFound()
  if (order.status !== 'Refunded') store.refunds.push(order.id)
  return redirect(`/orders?${viewQuery(parseView(query))}`)
}

export const orderRoutes: Routes = {
  'GET /orders': showDashboard,
  'GET /orders/rows': showRows,
  'GET /orders/export.csv': exportCsv,
  'POST /orders/:id/refund': refund,
  'GET /assets/orders.js': scriptRoute(SCRIPT),
}
