import { expect, refOf, test } from '../support/pages.ts'

test('a click by ref is trusted input, and its result holds what changed', async ({ space, site }) => {
  const snapshot = await space.open(`<title>Counter</title><h1>Counter</h1>
    <button onclick="record(event.isTrusted); out.textContent = 'Count: 1'">Add</button><p id=out>Count: 0</p>`)
  expect(snapshot).toMatch(/^v1 "Counter" http:\S+\n# Counter\n@1 \[button\] "Add"\nCount: 0$/)
  expect(await space.ok('click', { target: refOf(snapshot, 'Add') })).toBe('Clicked @1.\nCount: 1')
  await expect.poll(site.records).toEqual([true])
})

test('a tab survives many pages of one site', async ({ space, site }) => {
  const url = site.page(`<table>${'<tr><td>Order</td><td><button>Open</button></td></tr>'.repeat(30)}</table>`)
  for (let visit = 0; visit < 12; visit++) {
    await space.ok('navigate', { url })
    expect(await space.ok('snapshot')).toContain('[button] "Open"')
  }
})

test('a field has the same name on a page of very many', async ({ space }) => {
  const field = (index: number) =>
    `<label>Size <b>${index}</b><i hidden>unseen</i> <select><option>Large</select></label>`
  for (const length of [2, 400]) {
    expect(await space.open(Array.from({ length }, (_, index) => field(index)).join(''))).toContain(
      '[select] "Size 1" = "Large"',
    )
  }
})
