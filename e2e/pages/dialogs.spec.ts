import { expect, test } from '../support/pages.ts'

const asking = (call: string) =>
  `<button onclick="const answer = ${call}; record(answer ?? null); out.textContent = 'Got ' + answer">Ask</button><p id=out></p>`

for (const [call, args, answer] of [
  [`alert('Hello')`, {}, undefined],
  [`confirm('Hello')`, { answer: 'accept' }, true],
  [`confirm('Hello')`, { answer: 'dismiss' }, false],
  [`prompt('Hello', 'Bo')`, { text: 'Ada' }, 'Ada'],
  [`prompt('Hello', 'Bo')`, {}, 'Bo'],
  [`prompt('Hello')`, { answer: 'dismiss' }, null],
] as const) {
  test(`${call} is told at once, blocks other actions, and takes ${JSON.stringify(args)}`, async ({ space, site }) => {
    await space.open(asking(call))
    expect(await space.ok('click', { target: '@1' })).toMatch(/dialog: \w+ "Hello"/)
    expect(await space.fails('click', { target: '@1' })).toContain('Answer it first')
    expect(await space.ok('dialog', args)).toContain(`Got ${answer}`)
    await expect.poll(site.records).toEqual([answer ?? null])
  })
}

test('dialogs on load, in a row and on a timer are each told', async ({ space, site }) => {
  expect(
    await space.open(`<script>alert('First'); record(confirm('Second'))</script>
    <button onclick="setTimeout(() => { alert('Third'); setTimeout(() => this.append(' again'), 300); document.body.append('Thanks') }, 300)">Go</button>`),
  ).toContain('alert "First"')
  expect(await space.ok('dialog')).toContain('confirm "Second"')
  expect(await space.ok('dialog')).toContain('[button] "Go"')
  expect(await space.ok('click', { target: 'button' })).toContain('alert "Third"')
  expect(await space.ok('dialog')).toContain('Go again')
  await expect.poll(site.records).toEqual([true])
})

test('a dialog cuts a wait short, and navigating dismisses it', async ({ space, site }) => {
  await space.open(`<p>Idle</p><script>setTimeout(() => record(confirm('Still there?')), 700)</script>`)
  expect((await space.act('wait', { text: 'never', seconds: 40 })).text).toContain('confirm "Still there?"')
  expect(await space.open('<h1>Next</h1>')).toContain('# Next')
  await expect.poll(site.records).toEqual([false])
})

for (const way of ['click', 'navigate']) {
  test(`a warning of unsaved changes holds back a ${way} until it is accepted`, async ({ space, site }) => {
    const url = site.page(`<h1>Next</h1><script>record('left')</script>`)
    await space.open(
      `<input aria-label=Note><a href="${url}">Leave</a><script>onbeforeunload = (event) => event.preventDefault()</script>`,
    )
    await space.ok('click', { target: 'input' })
    const leave = async () => (await space.act(way, way === 'click' ? { target: 'a' } : { url })).text
    expect(await leave()).toContain('unsaved changes')
    await space.ok('dialog', { answer: 'dismiss' })
    expect(await space.ok('snapshot')).toContain('"Note"')
    expect(site.records()).toEqual([])
    await leave()
    // Electron cannot keep the question open, so there the action is repeated.
    const answered = await space.ok('dialog')
    expect(answered.includes('Repeat the action') ? await leave() : answered).toContain('# Next')
    await expect.poll(site.records).toEqual(['left'])
  })
}
