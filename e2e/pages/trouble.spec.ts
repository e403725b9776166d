import { expect, test } from '../support/pages.ts'

const COUNTER = `<button onclick="record('click'); this.append('!')">Add</button>`

test('a modal that needs animation frames opens in a background Space', async ({ space }) => {
  await space.open(
    `<button onclick="let left = 12; (function step() { box.style.width = 200 - left + 'px'; left-- ? requestAnimationFrame(step) : box.showModal() })()">Open</button><dialog id=box>Welcome</dialog>`,
  )
  expect(await space.ok('click', { target: '@1' })).toContain('Welcome')
})

test('a busy loop is ended within the deadline, and holds up no other Space', async ({ space, site, openSpace }) => {
  const other = await openSpace('beside a hung tab')
  await space.open(`<button id=hang onclick="for (;;);">Hang</button>${COUNTER}`)
  let hasEnded = false
  const hung = space.fails('click', { target: '#hang' }).finally(() => (hasEnded = true))
  await other.act('navigate', { url: site.page(COUNTER) })
  expect((await other.act('click', { target: '@1' })).status).toBe('done')
  expect(hasEnded).toBe(false)
  await other.close()

  expect(await hung).toMatch(/stopped responding.*Take a snapshot/)
  expect(await space.ok('click', { target: '@2' })).toContain('Add!')
  await expect.poll(site.records).toEqual(['click', 'click'])
})

test('a crashed tab says so, and loads again @electron', async ({ space, site }) => {
  await space.open(`<button id=crash onclick="'x'.repeat(2 ** 28).split('')">Crash</button>${COUNTER}`)
  expect(await space.fails('click', { target: '#crash' })).toMatch(/crashed.*Take a snapshot/)
  expect(await space.ok('snapshot')).toContain('"Add"')
  await space.ok('click', { target: 'button + button' })
  await expect.poll(site.records).toEqual(['click'])
})

test('two Spaces fill forms at once, and each text reaches only its own', async ({ space, site, openSpace }) => {
  const other = await openSpace('the second form')
  const form = (name: string) => ({ url: site.page(`<input aria-label=Text oninput="record('${name}:' + value)">`) })
  const fillAll = async ({ act }: Pick<typeof space, 'act'>, name: string) => {
    await act('navigate', form(name))
    for (const turn of [1, 2, 3]) await act('fill', { target: '@1', text: name + turn })
  }
  await Promise.all([fillAll(space, 'a'), fillAll(other, 'b')])
  await expect
    .poll(() => site.records().join(' ').split(' ').toSorted())
    .toEqual(['a:a1', 'a:a2', 'a:a3', 'b:b1', 'b:b2', 'b:b3'])
  await other.close()
})

for (const action of ['wait', 'navigate', 'batch']) {
  test(`a cancelled ${action} ends, does nothing more, and leaves the tab usable`, async ({ space, site }) => {
    const never = site.route('/never', () => {})
    await space.open(COUNTER)
    const wait = { text: 'Add!', seconds: 50 }
    const args = {
      wait,
      navigate: { url: never },
      batch: {
        actions: [
          { action: 'wait', ...wait },
          { action: 'click', target: 'button' },
        ],
      },
    }[action]
    const { status, text } = await space.act(action, args, AbortSignal.timeout(400))
    expect([status, text]).toEqual(['failed', expect.stringContaining('cancelled')])
    expect(await space.ok('click', { target: 'button' })).toContain('"Add!"')
    await space.ok('wait', { seconds: 0.3 })
    expect(site.records()).toEqual(['click'])
  })
}
