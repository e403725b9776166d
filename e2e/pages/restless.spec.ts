import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, refOf, test } from '../support/pages.ts'

const SCRIPT = readFileSync(new URL('../fixtures/restless-list.js', import.meta.url), 'utf8')
const CONTROLS = { click: 'Open', fill: 'Note', check: 'Done' }
const STEP = fc.record({ action: fc.constantFrom('click', 'fill', 'check'), row: fc.nat(5) })

for (const [seed, kind] of ['rebuilt', 'recycled', 'moved'].entries()) {
  test(`no wrong element and no false success among rows that are ${kind}`, async ({ space, site, engine }) => {
    test.slow()
    const steps = fc.sample(STEP, { seed, numRuns: engine === 'electron' ? 334 : 60 })
    let snapshot = await space.open(`<button id=report>Report</button><p></p><div></div><ul></ul>
      <script>const SEED = ${seed + 1}, KIND = '${kind}'\n${SCRIPT}</script>`)
    const claimed: string[] = []

    for (const [index, { action, row }] of steps.entries()) {
      const line = snapshot.split('\n').filter((each) => each.includes('Item-'))[row]
      const item = /Item-\d+/.exec(line)![0]
      const args = { click: {}, fill: { text: `n${index}` }, check: { checked: !line.includes('checked') } }[action]
      const { status, text } = await space.act(action, { target: refOf(line, CONTROLS[action]), ...args })
      const entry = action === 'fill' ? `fill n${index} ${item}` : `${action} ${item}`
      if (status === 'done' && !text.includes('already')) claimed.push(entry)
      if (status !== 'done' || index % 2 === 0) snapshot = await space.ok('snapshot')
    }

    await space.ok('click', { target: '#report' })
    await expect.poll(site.records).toHaveLength(1)
    expect(site.records()[0]).toEqual(claimed)
    expect(claimed.length).toBeGreaterThan(steps.length / 10)
  })
}

test('a row that is recycled as its button gets the focus takes no click', async ({ space, site }) => {
  const snapshot = await space.open(`<ul>
    <li><b id=first>Lamp</b> <button onfocus="first.textContent = 'Mug'" onclick="record(first.textContent)">Open</button>
    <li><b>Chair</b> <button>Open</button></ul><button id=report onclick="record('end')">Report</button>`)
  const { status } = await space.act('click', { target: refOf(snapshot, 'Open') })
  expect(status).not.toBe('done')
  await space.ok('click', { target: '#report' })
  await expect.poll(site.records).toEqual(['end'])
})
