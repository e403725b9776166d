import { storedBytes } from '../support/window.ts'
import { changesAt, expect, open, test, type Step } from './fixtures.ts'

const button = (label: string, path: string) => `<button onclick="send('${path}')">${label}</button>`
const act = (label: string) => ({ action: 'act', intent: `Click "${label}"` })

/** By its label, and by its request alone. */
for (const [label, path, risk] of [
  ['Pay $5', '/pay', 'pay'],
  ['Onward', '/orders/42', 'submit'],
] as const) {
  const html = button('Look', '/search') + button(label, path)
  const labels = ['Look', label, 'Look']

  test(`a cached step that needs the user (${risk}) asks again, and a denial stops the rest`, async ({
    scene,
    site,
  }) => {
    const steps: Step[] = [open(scene.page(html)), ['batch', { actions: labels.map(act) }]]
    scene.userWill('approve', 'deny')
    await scene.agent(steps)
    expect(changesAt(site)).toEqual(['/search', path, '/search'])

    site.requests.length = 0
    expect(await scene.agent(steps)).toContain('Stopped at action 2')
    expect([scene.questions(), changesAt(site)]).toEqual([[risk, risk], ['/search']])
    expect((await scene.act(['find-best', { intent: act(label).intent }])).data).toMatchObject({ source: 'cache' })
  })

  test(`a routine stops at the first step that needs the user (${risk})`, async ({ app, scene, site }) => {
    site.route(path, (_, response) => response.writeHead(204).end())
    const steps = [`Open ${scene.page(html)}`, ...labels.map((each) => act(each).intent)].join('\n')
    const { id } = await app.command<{ id: string }>('saveRoutine', { definition: { name: label, steps } })
    const run = async () => {
      site.requests.length = 0
      const { taskId } = await app.command<{ taskId: string }>('runRoutine', { routineId: id })
      return [(await app.call({ method: 'followTask', taskId })).status, changesAt(site)]
    }
    scene.userWill('approve', 'deny')
    expect(await run()).toEqual(['done', ['/search', path, '/search']])
    expect(await run()).toEqual(['failed', ['/search']])
    expect(scene.questions()).toEqual([risk, risk])
  })
}

test('a password that a routine asks for is typed, and never stored', async ({ app, scene, site }) => {
  const url = scene.page('<input type="password" aria-label="Password" oninput="record(this.value.length)">')
  const text = `Open ${url}\nAsk me "Which one?" as {word}\nType "{word}" into "Password"`
  scene.userWill('wait')
  const { taskId } = await app.command<{ taskId: string }>('startTask', { text })
  await expect.poll(scene.questions).toEqual(['question'])
  await app.command('reply', { pauseId: app.user.asked[0]!.id, text: 'Xq7-lantern' })
  expect((await app.call({ method: 'followTask', taskId })).status).toBe('done')
  await expect.poll(site.records).toContain(11)
  expect(storedBytes(app.errand).includes('Xq7-lantern')).toBe(false)
})
