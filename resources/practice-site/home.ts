import { html } from './html.ts'
import { redirect, type Reply, type Routes, type SiteRequest } from './http.ts'
import { page } from './layout.ts'
import { freshStore } from './state.ts'

export const AREAS = [
  { title: 'Shop', path: '/shop', summary: 'Fill a cart and check out with a practice card.' },
  { title: 'Orders dashboard', path: '/orders', summary: 'Filter orders, refund one or export a CSV.' },
  { title: 'Notifications inbox', path: '/notifications', summary: 'Review requests, mentions and failed builds.' },
  { title: 'Sign in', path: '/sign-in', summary: 'A password, then a one-time code.' },
  { title: 'Captcha', path: '/captcha', summary: 'A voucher behind a check that only you can pass.' },
]

function showHome({ query }: SiteRequest): Reply {
  const resetButton = html`<form method="post" action="/reset"><button>Reset practice data</button></form>`
  const cards = AREAS.map(
    ({ title, path, summary }) =>
      html`<li class="card">
        <h2><a href="${path}">${title}</a></h2>
        <p class="muted">${summary}</p>
      </li>`,
  )
  return page(
    { title: 'Welcome to Fernway', action: resetButton },
    html`${query.has('reset') && html`<p class="notice" role="status">The practice data was reset.</p>`}
      <p class="muted">A made-up stationery company where you can try errands at no risk.</p>
      <ul class="grid">
        ${cards}
      </ul>`,
  )
}

function reset({ store }: SiteRequest): Reply {
  Object.assign(store, freshStore())
  return redirect('/?reset')
}

export const homeRoutes: Routes = { 'GET /': showHome, 'POST /reset': reset }
