// What the user approved must still be what the page shows.
import { changesAt, click, expect, fill, open, test } from './fixtures.ts'

const PAGE = `<input id="field" aria-label="To"><p id="total">Total $20.00</p>
  <form onsubmit="event.preventDefault(); send('/order', 'to=' + field.value)">
    <p>Delivery at <span id="slot">10:30</span>. Reserved for <span id="left">15:00</span>, since <span id="age">0 seconds</span></p>
    <button id="go">Pay now</button>
  </form><script>
    const start = Date.now()
    setInterval(() => {
      const passed = Math.round((Date.now() - start) / 1000)
      left.textContent = new Date((900 - passed) * 1000).toISOString().slice(14, 19)
      age.textContent = passed + (passed === 1 ? ' second' : ' seconds')
    }, 200)
  </script>`

const MEANWHILE = {
  'a field outside the form': "field.value = 'mallory'",
  'the total outside the form': "total.textContent = 'Total $200.00'",
  'a time that is no clock': "slot.textContent = '16:00'",
  'only a countdown': '',
}
for (const [index, [name, script]] of Object.entries(MEANWHILE).entries()) {
  test(`an approval ${script ? 'is void' : 'holds'} if ${name} changes`, async ({ app, scene, site }) => {
    scene.userWill('wait')
    const path = `/unchanged-${index}`
    const told = scene.agent([open(scene.page(PAGE, { path })), fill('ada'), click()])
    await expect.poll(scene.questions).toEqual(['pay'])
    const tab = await app.tab(path)
    await expect(tab.locator('#left')).not.toHaveText(await tab.locator('#left').innerText())
    await tab.evaluate(script)
    await app.command('approve', { pauseId: app.user.asked[0]!.id })
    expect((await told).includes('The page changed')).toBe(script !== '')
    expect(changesAt(site)).toEqual(script ? [] : ['/order'])
  })
}
