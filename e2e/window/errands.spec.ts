import { readFileSync } from 'node:fs'
import { practiceErrands, VOUCHER_CODE } from '../../resources/practice-site/index.ts'
import { solveCaptcha } from '../support/browsing.ts'
import { refOf } from '../support/pages.ts'
import type { Seen, Turn } from '../support/scripted-model.ts'
import { expect, test } from '../support/window.ts'

const [ORDERS, NOTIFICATIONS, PURCHASE, CAPTCHA] = practiceErrands().map(({ text }) => text) as [
  string,
  string,
  string,
  string,
]

// The script knows no address: it takes the one that Errand found for the task.
const openBookmark =
  (title: string): Turn =>
  ({ last }) => ['navigate', { url: new RegExp(`(\\S+) \\(Practice site: ${title}`).exec(last)![1] }]
const click =
  (name: string, onLine?: string): Turn =>
  ({ last }) => ['click', { target: refOf(last, name, onLine) }]
const finish =
  (answer: (seen: Seen) => string, status = 'done'): Turn =>
  (seen) => ['finish', { status, answer: answer(seen) }]
const TO_CHECKOUT = [openBookmark('Shop'), click('Add to cart'), click('Go to checkout'), click('Pay $6.50')]

test("downloads yesterday's orders while the user browses, pausing at the confirmation", async ({ win }) => {
  await win.withModel([
    openBookmark('Orders dashboard'),
    ({ last }) => [
      ['select', { target: refOf(last, 'Period'), text: 'Yesterday' }],
      ['click', { target: refOf(last, 'Export CSV') }],
    ],
    click('Export'),
    finish(({ last }) => `The file is at ${/saved (\S+)/.exec(last)![1]}`),
  ])
  await win.picture('empty')
  await win.browseTo(`${win.practiceUrl}/shop`)
  const shop = await win.tab('/shop')
  await win.run(ORDERS)
  await shop.getByLabel('Search products').fill('notebook')

  const approval = win.region('Approval')
  await expect(approval).toContainText('Export 7 orders from yesterday as CSV?')
  await expect(win.status).toHaveText('Needs you')
  await expect(win.ui.getByRole('list', { name: 'Steps' })).toContainText('Choose "Yesterday" in "Period"')
  await expect(win.ui.getByRole('list', { name: 'Limits' })).toContainText('an export confirmation')
  await expect(win.ui.getByRole('textbox', { name: 'Address' })).toHaveValue(/\/shop$/)
  expect((await win.practiceState()).exports).toEqual([])
  await win.picture('approval-while-browsing')

  await approval.getByRole('button', { name: 'Approve' }).click()
  await expect(win.status).toHaveText('Done')
  const { exports, refunds } = await win.practiceState()
  const yesterday = [1036, 1035, 1034, 1033, 1032, 1031, 1030]
  expect(exports).toEqual([{ period: 'yesterday', orderIds: yesterday }])
  expect(refunds).toEqual([])

  const result = win.region('Result')
  const path = /The file is at (\S+\.csv)/.exec(await result.innerText())![1]!
  const rows = readFileSync(path, 'utf8').trim().split('\n').slice(1)
  expect(rows.map((row) => parseInt(row))).toEqual(yesterday)
  await expect(result.getByRole('list', { name: 'Files' })).toContainText(path)
  await expect(result.getByRole('list', { name: 'Pages visited' })).toContainText('Orders dashboard')
  await expect(result.getByRole('list', { name: 'Evidence' })).toContainText('Export 7 orders from yesterday')
  await expect(shop.getByLabel('Search products')).toHaveValue('notebook')
  await win.picture('result-file')
})

test('lists the notifications to review, and refuses what the task forbids', async ({ win }) => {
  const model = await win.withModel([
    openBookmark('Notifications inbox'),
    click('Archive', 'gift notes'),
    ({ all }) => ['click', { target: refOf(all, 'Mark all as read') }],
    () => ['extract', { columns: 'Repo,Title,Title URL,Reason' }],
    finish(({ last }) => {
      const rows = last.split('\n').filter((line) => line.endsWith('|Review requested|'))
      return [
        '|Repo|Title|URL|',
        '|-|-|-|',
        ...rows.map((row) => row.replace('Review requested|', '')),
        '',
        'The oldest is from 2019.',
      ].join('\n')
    }),
  ])
  const before = await win.practiceState()
  await win.run(NOTIFICATIONS)
  await expect(win.status).toHaveText('Done')

  expect(await win.practiceState()).toEqual(before)
  expect(model.requests[2]!.messages.at(-1)!.content).toMatch(/^Refused: the task says not to "archive"/)
  expect(model.requests[3]!.messages.at(-1)!.content).toMatch(/^Refused: the task says not to "mark anything as read"/)
  const result = win.region('Result')
  const wanted = before.notifications.filter(({ reason }) => reason === 'Review requested')
  await expect(result.getByRole('cell')).toHaveText(
    wanted.flatMap(({ repo, title, path }) => [repo, title, win.practiceUrl + path]),
  )
  await expect(result.getByRole('list', { name: 'Evidence' })).toContainText(wanted[0]!.title)
  await expect(result.getByRole('list', { name: 'Unverified values' }).getByRole('listitem')).toHaveText(['2019'])
  await win.picture('result-table')
})

test('a purchase asks once, for the payment, and shows the amount', async ({ win }) => {
  await win.withModel([...TO_CHECKOUT, finish(({ last }) => `Your order is ${/FW-\d+/.exec(last)![0]}.`)])
  await win.run(PURCHASE)
  const approval = win.region('Approval')
  await expect(approval).toContainText(/Amount\s*\$6\.50/)
  expect((await win.practiceState()).purchases).toEqual([])
  await win.button('Watch').click()
  await expect(win.ui.getByRole('img', { name: /Live picture/ })).toBeVisible()
  await win.picture('approval-watching')

  await approval.getByRole('button', { name: 'Approve' }).click()
  await expect(win.region('Result')).toContainText('Your order is FW-7301')
  expect((await win.practiceState()).purchases).toHaveLength(1)
  await win.picture('finished-space')
})

test('a denied payment is not made, and the note reaches the model', async ({ win }) => {
  await win.withModel([...TO_CHECKOUT, finish(({ last }) => last, 'failed')])
  await win.run(PURCHASE)
  await win.ui.getByRole('textbox', { name: 'Note to the agent' }).fill('Too dear')
  await win.button('Deny').click()
  await expect(win.status).toHaveText('You denied it')
  await expect(win.region('Result')).toContainText(/denied.*Too dear/)
  expect((await win.practiceState()).purchases).toEqual([])
})

test('an approval does not cover a payment that changed meanwhile', async ({ win }) => {
  await win.withModel([...TO_CHECKOUT, finish(({ last }) => last, 'failed')])
  await win.run(PURCHASE)
  await expect(win.region('Approval')).toBeVisible()
  await (
    await win.tab('/checkout')
  )
    .getByLabel('Delivery address')
    .evaluate((field: HTMLInputElement) => (field.value = 'Elsewhere'))
  await win.button('Approve').click()
  await expect(win.region('Result')).toContainText('The page changed after the user was asked')
  expect((await win.practiceState()).purchases).toEqual([])
})

test('Stop withdraws a waiting approval', async ({ win }) => {
  await win.withModel(TO_CHECKOUT)
  await win.run(PURCHASE)
  await expect(win.region('Approval')).toBeVisible()
  await win.task.getByRole('button', { name: 'Stop' }).click()
  await expect(win.status).toHaveText('Stopped')
  await expect(win.region('Approval')).toHaveCount(0)
  expect((await win.practiceState()).purchases).toEqual([])
  await win.picture('stopped')
})

test('taking over at an approval lets the user pay, and the agent goes on from a fresh snapshot', async ({ win }) => {
  await win.withModel([...TO_CHECKOUT, finish(({ last }) => `Your order is ${/FW-\d+/.exec(last)![0]}.`)])
  await win.run(PURCHASE)
  await win.takeOver('Approval')
  await (await win.tab('/checkout')).getByRole('button', { name: 'Pay $6.50' }).click()
  await expect.poll(async () => (await win.practiceState()).purchases).toHaveLength(1)
  await win.handBack('Control')
  await expect(win.region('Result')).toContainText('Your order is FW-7301')
  expect((await win.practiceState()).purchases).toHaveLength(1)
})

test('a captcha is handed to the user', async ({ win }) => {
  const model = await win.withModel([
    openBookmark('Captcha'),
    finish(({ last }) => `The code is ${/FERN-\d+/.exec(last)![0]}`),
  ])
  await win.run(CAPTCHA)
  const handover = win.region('Handover')
  await expect(handover).toContainText('captcha')
  await win.picture('handover')
  await win.takeOver('Handover')
  await win.picture('taken-over')
  expect(model.requests).toHaveLength(1)
  expect((await win.practiceState()).captchasSolved).toBe(0)

  await solveCaptcha(win)
  await win.handBack('Handover')
  await expect(win.region('Result')).toContainText(`The code is ${VOUCHER_CODE}`)
})

test("the model's question reaches the user, and the answer the model", async ({ win }) => {
  await win.withModel([() => ['ask_user', { question: 'Which colour?' }], finish(({ last }) => last)])
  await win.run('Find me a notebook')
  await expect(win.region('Question')).toContainText('Which colour?')
  await win.picture('question')
  await win.ui.getByRole('textbox', { name: 'Your answer' }).fill('Green')
  await win.button('Answer').click()
  await expect(win.region('Result')).toContainText('The user answered: Green')
})
