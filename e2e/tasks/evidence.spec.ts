import { expect, htmlTable, test } from '../support/tasks.ts'

test('a found value links to its excerpt, step and page', async ({ startTask, site }) => {
  const { open, act, end } = await startTask()
  await open('<button>Hello</button>')
  await act('click', { target: 'button' })
  await open(htmlTable('Order|Customer|Total', '<a href="/1042">1042</a>|Pebble Bakery|$1,284.00'))
  const { result, steps } = end('Order **1042** came to 1284 dollars.')
  expect(steps[1]!.recorded!.target).toContain('Hello')
  expect(result!.evidence[0]).toMatchObject({
    values: ['1042', '1284 dollars'],
    excerpt: '|Order|Customer|Total|\n|1042|Pebble Bakery|$1,284.00|',
    page: { url: site.url('/orders'), title: 'Orders' },
    step: 3,
  })
})
