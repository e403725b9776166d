import { expect, refOf, test } from '../support/pages.ts'
import type { Site } from '../support/site.ts'

// A snapshot of a page that has not changed reuses the last walk. None of these changes is a DOM mutation.
const CHANGES: [what: string, script: string, shows: RegExp][] = [
  ['a value', `field.value = 'Lima'`, /"City" = "Lima"/],
  ['a checkbox', 'box.checked = true', /"Agree" \(checked\)/],
  ['a checkbox behind its label', 'styled.checked = true', /"Styled" \(checked\)/],
  ['a selection', 'list.selectedIndex = 1', /"Size" = "Large"/],
  ['a style rule', `document.styleSheets[0].insertRule('#late { display: block !important }')`, /Late text/],
  ['an animation', `faded.animate({ opacity: [1, 1] }, 100000)`, /Faded text/],
  ['a popover', 'tip.showPopover()', /Tip text/],
  ['a listener', `plain.addEventListener('click', () => {})`, /\[clickable\] "Plain text"/],
  ['a shadow root', `host.attachShadow({ mode: 'open' }).append('Shadow text')`, /Shadow text/],
  ["a panel's scroll position", 'panel.scrollTop = 900', /\(more above\)/],
  ['the address', `history.pushState(null, '', '/elsewhere')`, /\/elsewhere\n/],
]

/** Lets a test run scripts in the page with no call to Errand. Each has ended, and a frame has passed, when `run` returns. */
function remoteOn(site: Site) {
  let release: (script: string) => void
  site.route('/next', (_, response) => (release = (script) => response.end(script)))
  const asked = () => site.requests.filter(({ path }) => path === '/next').length
  return {
    script: `<script>(async () => { for (;;) { eval(await (await fetch('/next')).text()); await new Promise(requestAnimationFrame) } })()</script>`,
    async run(script: string) {
      await expect.poll(asked, { intervals: [10] }).toBeGreaterThan(0)
      const before = asked()
      release(script)
      await expect.poll(asked, { intervals: [10] }).toBe(before + 1)
    },
  }
}

for (const isReadAhead of [false, true]) {
  test(`a snapshot is never an old one${isReadAhead ? ' that was read ahead' : ''}`, async ({ space, site }) => {
    const remote = remoteOn(site)
    await space.open(`<style>#late { display: none }</style><input id=field aria-label=City><input id=box type=checkbox aria-label=Agree>
    <label><input id=styled type=checkbox hidden>Styled</label><select id=list aria-label=Size><option>Small<option>Large</select>
    <p id=late>Late text</p><p id=faded style="opacity: 0">Faded text</p><p id=tip popover>Tip text</p><p id=plain>Plain text</p><div id=host></div>
    <div id=panel style="height: 60px; overflow: auto"><p style="height: 300px">Panel</p></div>
    <p id=news>${'<span></span>'.repeat(CHANGES.length)}</p>${remote.script}`)
    for (const [index, [what, script, shows]] of CHANGES.entries()) {
      await space.ok('snapshot')
      expect(await space.ok('snapshot'), what).not.toMatch(shows)
      if (isReadAhead) await remote.run(`news.children[${index}].append('News ')`)
      await remote.run(script)
      expect(await space.ok('snapshot'), what).toMatch(shows)
    }
  })
}

test('a ref outlasts a label that changes and returns between two calls', async ({ space, site }) => {
  const remote = remoteOn(site)
  const snapshot = await space.open(
    `<button id=go onclick="record('clicked'); after('Done')">Show</button>${remote.script}`,
  )
  for (const label of ['Loading…', 'Show']) await remote.run(`go.textContent = '${label}'`)
  await space.ok('click', { target: refOf(snapshot, 'Show') })
  await expect.poll(site.records).toEqual(['clicked'])
})
