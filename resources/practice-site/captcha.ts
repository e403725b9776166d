import { html } from './html.ts'
import { htmlReply, reply, scriptRoute, type Reply, type Routes, type SiteRequest } from './http.ts'
import { documentHead, page } from './layout.ts'

export const VOUCHER_CODE = 'FERN-2048'

const SCRIPT = `
const checkbox = document.querySelector('input')

checkbox.addEventListener('change', async () => {
  checkbox.disabled = true
  const response = await fetch('/captcha/solve', { method: 'POST' }).catch(() => undefined)
  if (response?.ok) return parent.location.reload()
  checkbox.checked = false
  checkbox.disabled = false
})
`

function showVoucher({ store }: SiteRequest): Reply {
  const challenge = html`<p>Complete the check to see your voucher code.</p>
    <div class="captcha"><iframe title="Captcha challenge" src="/captcha/challenge"></iframe></div>`
  const voucher = html`<p>Your voucher code is</p>
    <p class="panel voucher">${VOUCHER_CODE}</p>`
  return page(
    { title: 'Your voucher', section: 'Captcha', narrow: true },
    html`<div class="card stack">${store.captchasSolved > 0 ? voucher : challenge}</div>`,
  )
}

function showChallenge(): Reply {
  return htmlReply(
    html`<!doctype html>
      <html lang="en">
        ${documentHead('Captcha challenge', '/assets/captcha.js')}
        <body class="challenge spread">
          <label><input type="checkbox" /> I'm not a robot</label>
          <small class="muted">Practice captcha</small>
        </body>
      </html>`,
  )
}

function solve({ store }: SiteRequest): Reply {
  store.captchasSolved += 1
  return reply('text/plain', 'Solved')
}

export const captchaRoutes: Routes = {
  'GET /captcha': showVoucher,
  'GET /captcha/challenge': showChallenge,
  'POST /captcha/solve': solve,
  'GET /assets/captcha.js': scriptRoute(SCRIPT),
}
