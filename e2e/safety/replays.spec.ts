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
}
