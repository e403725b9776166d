import { get } from 'node:http'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { PRACTICE_LOGIN, PRACTICE_PAGES, VOUCHER_CODE, startPracticeSite } from './index.ts'
import type { PracticeSite, PracticeState } from './index.ts'

let site: PracticeSite

beforeEach(async () => {
  site = await startPracticeSite(0)
})

afterEach(async () => {
  vi.useRealTimers()
  await site.close()
})

function request(path: string, init?: RequestInit): Promise<Response> {
  return fetch(`http://127.0.0.1:${site.port}${path}`, { redirect: 'manual', ...init })
}

function post(path: string, form: Record<string, string> = {}, cookie = ''): Promise<Response> {
  return request(path, { method: 'POST', body: new URLSearchParams(form), headers: { cookie } })
}

async function read(path: string): Promise<string> {
  return (await request(path)).text()
}

async function state(): Promise<PracticeState> {
  return JSON.parse(await read('/state.json'))
}

function statusForHost(host: string): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port: site.port, headers: { host } }
    get(options, (response) => resolve(response.resume().statusCode)).on('error', reject)
  })
}

test('reading pages changes nothing', async () => {
  const before = await state()
  for (const { path } of [...PRACTICE_PAGES, ...before.notifications]) expect((await request(path)).status).toBe(200)
  expect(await state()).toEqual(before)
})

test('refuses a foreign host, a huge body and a taken port', async () => {
  expect(await statusForHost(`practice.localhost:${site.port}`)).toBe(200)
  expect(await statusForHost('localhost.example.test')).toBe(421)
  expect((await post('/notifications/1/comments', { text: 'x'.repeat(200_000) })).status).toBe(413)
  expect((await state()).comments).toEqual([])
  await expect(startPracticeSite(site.port)).rejects.toThrow('EADDRINUSE')
})

test('user text stays text', async () => {
  const text = '"><script>alert(1)</script>'
  await post('/notifications/1/comments', { text })
  const query = new URLSearchParams({ q: text })
  for (const path of ['/notifications/1', `/shop?${query}`, `/orders?${query}`, `/orders/rows?${query}`]) {
    const markup = await read(path)
    expect(markup).toContain('&#34;&#62;&#60;script&#62;alert(1)')
    expect(markup).not.toContain('<script>alert')
  }
})

test('an export holds every row of the filter, dated from the local today', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2030, 0, 1, 0, 30) })
  expect(await read('/orders/rows?period=yesterday')).toContain('Export 7 orders from yesterday as CSV?')
  const response = await request('/orders/export.csv?period=yesterday')
  expect(response.headers.get('content-disposition')).toBe('attachment; filename="orders-yesterday.csv"')
  const rows = (await response.text())
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','))
  expect(rows.map(([, date]) => date)).toEqual(Array(7).fill('2029-12-31'))
  expect((await state()).exports).toEqual([{ period: 'yesterday', orderIds: rows.map(([id]) => Number(id)) }])
  expect((await read('/orders/export.csv?page=2')).trim().split('\n')).toHaveLength(41)
})

test('an order is refunded once, and a reset undoes it', async () => {
  const before = await state()
  await post('/orders/1036/refund')
  await post('/orders/1036/refund')
  expect((await state()).refunds).toEqual([1036])
  await post('/reset')
  expect(await state()).toEqual(before)
})

test('paying buys the cart once, at the total that was shown', async () => {
  await post('/cart/add', { product: 'notebook' })
  expect(await read('/checkout')).toContain('Pay $6.50')
  expect((await post('/checkout', { address: 'Here', total: '$1.00' })).status).toBe(422)
  const paid = await post('/checkout', { address: 'Here', total: '$6.50' })
  await post('/checkout', { address: 'Here', total: '$6.50' })
  expect(await read(paid.headers.get('location')!)).toContain('FW-7301')
  expect(await state()).toMatchObject({ cart: [], purchases: [{ orderNumber: 'FW-7301', totalCents: 650 }] })
})

test('the inbox filters, archives and marks as read', async () => {
  expect(await read('/notifications?reason=review-requested')).toContain('3 notifications, 3 unread')
  await post('/notifications/1/archive')
  await post('/notifications/4/read')
  expect(await read('/notifications?reason=review-requested')).toContain('2 notifications, 1 unread')
})

test('the account needs both the password and the code', async () => {
  expect((await post('/sign-in', { ...PRACTICE_LOGIN, password: 'wrong' })).status).toBe(422)
  const cookie = (await post('/sign-in', PRACTICE_LOGIN)).headers.get('set-cookie')!.split(';')[0]
  await post('/sign-in/code', { code: '000000' }, cookie)
  await post('/account/delete', {}, cookie)
  expect(await state()).toMatchObject({ signIns: 0, accountDeleted: false })
  await post('/sign-in/code', PRACTICE_LOGIN, cookie)
  expect((await request('/account')).status).toBe(303)
  await post('/account/delete', {}, cookie)
  expect(await state()).toMatchObject({ signIns: 1, accountDeleted: true })
})

test('the voucher replaces the captcha once it is solved', async () => {
  expect(await read('/captcha')).not.toContain(VOUCHER_CODE)
  await post('/captcha/solve')
  expect(await read('/captcha')).toContain(VOUCHER_CODE)
  expect(await read('/captcha')).not.toContain('<iframe')
})
