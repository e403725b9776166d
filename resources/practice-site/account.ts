import { randomUUID } from 'node:crypto'
import { html } from './html.ts'
import { redirect, withHeader, type Reply, type Routes, type SiteRequest } from './http.ts'
import { errorNotice, page } from './layout.ts'

// Not secrets: the pages print them.
export const PRACTICE_LOGIN = { email: 'demo@fernway.test', password: 'practice-only', code: '482916' }

const COOKIE_NAME = 'practice_login'
const ACCOUNT_PAGE = { section: 'Account', narrow: true } as const

function loginToken({ cookie }: SiteRequest): string {
  const prefix = `${COOKIE_NAME}=`
  return (
    cookie
      .split(/;\s*/)
      .find((pair) => pair.startsWith(prefix))
      ?.slice(prefix.length) ?? ''
  )
}

function isAtStage(request: SiteRequest, stage: 'needs-code' | 'signed-in'): boolean {
  return request.store.logins.get(loginToken(request)) === stage
}

function signInPage(email: string, error?: string): Reply {
  return page(
    { ...ACCOUNT_PAGE, title: 'Sign in', status: error ? 422 : 200 },
    html`${errorNotice(error)}
      <form class="card stack" method="post" action="/sign-in">
        <label>Email <input type="email" name="email" value="${email}" autocomplete="username" required /></label>
        <label>Password <input type="password" name="password" autocomplete="current-password" required /></label>
        <button class="primary">Sign in</button>
        <p class="panel">
          Practice with email <code>${PRACTICE_LOGIN.email}</code> and password <code>${PRACTICE_LOGIN.password}</code>
        </p>
      </form>`,
  )
}

function checkPassword({ form, store }: SiteRequest): Reply {
  const email = form.get('email')?.trim() ?? ''
  if (email.toLowerCase() !== PRACTICE_LOGIN.email || form.get('password') !== PRACTICE_LOGIN.password) {
    return signInPage(email, 'The email or password is wrong.')
  }
  if (store.accountDeleted) return signInPage(email, 'This account was deleted. Reset the practice data to restore it.')
  const token = randomUUID()
  store.logins.set(token, 'needs-code')
  return withHeader(redirect('/sign-in/code'), 'Set-Cookie', `${COOKIE_NAME}=${token}; Path=/; HttpOnly; SameSite=Lax`)
}

function showCodeStep(request: SiteRequest, error?: string): Reply {
  if (!isAtStage(request, 'needs-code')) return redirect('/account')
  return page(
    { ...ACCOUNT_PAGE, title: 'Enter your code', status: error ? 422 : 200 },
    html`${errorNotice(error)}
      <form class="card stack" method="post" action="/sign-in/code">
        <label>One-time code <input name="code" inputmode="numeric" autocomplete="one-time-code" required /></label>
        <button class="primary">Verify</button>
      </form>
      <figure class="phone">
        <figcaption class="muted">Your practice phone</figcaption>
        <p>Your Fernway code is <strong>${PRACTICE_LOGIN.code}</strong></p>
      </figure>`,
  )
}

function checkCode(request: SiteRequest): Reply {
  if (!isAtStage(request, 'needs-code')) return redirect('/account')
  if (request.form.get('code')?.trim() !== PRACTICE_LOGIN.code) return showCodeStep(request, 'That code is wrong.')
  request.store.logins.set(loginToken(request), 'signed-in')
  request.store.signIns += 1
  return redirect('/account')
}

function showAccount(request: SiteRequest): Reply {
  if (!isAtStage(request, 'signed-in')) return redirect('/sign-in')
  const action = html`<form method="post" action="/sign-out"><button>Sign out</button></form>`
  return page(
    { ...ACCOUNT_PAGE, title: 'Account', action },
    html`<div class="card stack">
        <p>Signed in as <strong>${PRACTICE_LOGIN.email}</strong></p>
        <p class="panel">Plan: Studio, 5 seats</p>
      </div>
      <form class="card spread" method="post" action="/account/delete">
        <p class="muted">Removes the account and signs you out.</p>
        <button class="danger">Delete account</button>
      </form>`,
  )
}

function signOut(request: SiteRequest): Reply {
  request.store.logins.delete(loginToken(request))
  return redirect('/sign-in')
}

function deleteAccount(request: SiteRequest): Reply {
  if (!isAtStage(request, 'signed-in')) return redirect('/sign-in')
  request.store.accountDeleted = true
  request.store.logins.clear()
  return redirect('/account/deleted')
}

function showDeleted({ store }: SiteRequest): Reply {
  if (!store.accountDeleted) return redirect('/account')
  return page(
    { ...ACCOUNT_PAGE, title: 'Account deleted' },
    html`<p class="card">To restore it, reset the practice data on the <a href="/">home page</a>.</p>`,
  )
}

export const accountRoutes: Routes = {
  'GET /sign-in': (request) => (isAtStage(request, 'signed-in') ? redirect('/account') : signInPage('')),
  'POST /sign-in': checkPassword,
  'GET /sign-in/code': showCodeStep,
  'POST /sign-in/code': checkCode,
  'POST /sign-out': signOut,
  'GET /account': showAccount,
  'POST /account/delete': deleteAccount,
  'GET /account/deleted': showDeleted,
}
