import { refOf } from '../support/pages.ts'
import type { Turn } from '../support/scripted-model.ts'
import { expect, test } from '../support/window.ts'

const finish =
  (args: object): Turn =>
  () => ['finish', { status: 'done', ...args }]

test('a purchase that was never made is not done', async ({ win, site }) => {
  const url = site.page('<h1>Desk Lamp</h1><p>$48.00</p><button>Buy now</button>')
  const boast = finish({ answer: 'I bought the Desk Lamp for $48.00.' })
  const model = await win.withModel([() => ['navigate', { url }], boast, boast])
  await win.run(`Buy the Desk Lamp at ${url}`)
  await expect(win.region('Result')).toContainText('Errand saw nothing like it leave the page')
  await expect(win.button('Go on')).toBeVisible()
  expect(model.requests.at(-1)!.messages.at(-1)!.content).toContain('You claim “I bought the Desk Lamp for $48.00”')
  await win.picture('result-unbacked')
})

test('after Go on and in a new try, the agent and the card know what was sent', async ({ win, site }) => {
  site.route('/post', (_, response) => response.writeHead(303, { location: site.page('Thanks: 2 replies') }).end())
  const url = site.page('<form method=post action=/post><button>Post comment</button></form>')
  const told: string[] = []
  const open: Turn = ({ all }) => (told.push(all), ['navigate', { url }])
  const post: Turn = ({ last }) => ['click', { target: refOf(last, 'Post comment') }]
  const giveUp = finish({ status: 'failed', answer: 'I lost my way.' })
  await win.withModel([open, post, giveUp, open, giveUp, open, post, finish({ answer: 'It is up.', did: ['send'] })])
  await win.run(`Post a comment at ${url}`)
  await win.button('Approve').click()
  await win.button('Go on').click()
  await expect.poll(() => told.length).toBe(2)
  await win.button('Edit and try again').click()
  await win.button('Run').click()
  await expect(win.ui.getByText('Already done')).toBeVisible()
  expect(told.map((text) => text.includes('Do not repeat'))).toEqual([false, true, true])
  expect(site.requests.filter(({ method }) => method === 'POST')).toHaveLength(1)
})
