import { expect, refOf, test } from '../support/pages.ts'

/** The ref of the control whose notes include `note`. */
const refNoted = (snapshot: string, note: string) => new RegExp(`(@\\d+) [^@]*\\([^@]*\\b${note}\\b`).exec(snapshot)![1]

test('a swatch shows its colour, and an icon or a labelled button does not', async ({ space, site }) => {
  const snapshot = await space.open(`<style>i, button { display: inline-block; width: 40px; height: 40px }
      .icon::before { content: '+' }</style>
    <i style="background: #e53935" onclick="record('red')"></i><i style="background: #1e88e5" onclick="record('blue')"></i>
    <button style="background: olive" onclick="record('olive')"></button>
    <button class=icon style="background: lime"></button><button style="background: pink">Go</button>`)
  expect(snapshot).not.toMatch(/lime|pink/)
  for (const colour of ['blue', 'olive', 'red']) await space.ok('click', { target: refNoted(snapshot, colour) })
  await expect.poll(site.records).toEqual(['blue', 'olive', 'red'])
})

test('the parts of a drawing show their shape and a point that reaches them', async ({ space, site }) => {
  const snapshot = await space.open(`<body style="margin: 0"><svg width=300 height=200>
      <circle cx=50 cy=60 r=10 fill=green onclick="record('circle')"/>
      <rect x=200 y=100 width=20 height=20 fill=orange onclick="record('rect')"/></svg>
    <svg width=20 height=20><rect width=20 height=20 onclick="record('icon')"/></svg>`)
  expect(snapshot.match(/\w+ \w+, at [\d,]+/g)).toEqual(['green circle, at 50,60', 'orange rect, at 210,110'])
  await space.ok('click', { target: '210,110' })
  await expect.poll(site.records).toEqual(['rect'])
})

test('an item whose menu opens on hover says so', async ({ space }) => {
  const snapshot =
    await space.open(`<style>li ul { display: none; position: absolute } li:hover ul { display: block }</style>
    <ul><li><a href=/shoes>Shoes</a><ul><li><a href=/boots>Boots</a></ul></li></ul>
    <a href=/help>Help</a><ul><li>Returns</ul>
    <div role=menu><div role=menuitem aria-haspopup=menu>Share</div><div role=menuitem>Print</div></div>`)
  expect(snapshot.match(/\w+(?=" \(submenu\))/g)).toEqual(['Shoes', 'Share'])
  expect(await space.ok('hover', { target: refOf(snapshot, 'Shoes') })).toContain('"Boots"')
})

test('a slider with no role moves by repeated keys, and no key that commits repeats', async ({ space }) => {
  await space.open(`<div id=track style="width: 200px; height: 10px" onmousedown=";"><span tabindex=0
    onkeydown="level.textContent = +level.textContent + (event.key === 'ArrowRight')"></span></div><p>Level <b id=level>3</b>`)
  expect(await space.fails('fill', { target: '#track', text: '40' })).toContain('press ArrowRight')
  expect(await space.ok('press', { key: 'ArrowRight', target: '#track', times: 37 })).toContain('Level 40')
  expect(await space.fails('press', { key: 'Enter', times: 2 })).toContain('Only an arrow')
})

test('find highlights a text across elements, or in a field, when it is there just once', async ({ space, site }) => {
  await space.open(`<p>Pay <b>by</b> Friday. Pay in cash.</p><textarea id=notes>Call the roofer</textarea>
    <button id=quote onclick="record(String(getSelection()))">Quote</button>
    <button id=part onclick="record(notes.value.slice(notes.selectionStart, notes.selectionEnd))">Part</button>`)
  expect(await space.fails('find', { text: 'Pay', highlight: true })).toContain('more than once')
  expect(await space.fails('find', { text: 'Friday by', highlight: true })).toContain('Nothing was highlighted')
  await space.ok('find', { text: 'Pay by Friday.', highlight: true })
  await space.ok('click', { target: '#quote' })
  await space.ok('find', { text: 'roofer', highlight: true })
  await space.ok('click', { target: '#part' })
  await expect.poll(site.records).toEqual(['Pay by Friday.', 'roofer'])
})

test('an icon is offered before its picture comes, and is clicked though hovering swaps it', async ({
  space,
  site,
}) => {
  const picture = (name: string) =>
    site.route(`/${name}.svg`, (_, response) => {
      const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"/>'
      setTimeout(() => response.writeHead(200, { 'content-type': 'image/svg+xml' }).end(svg), 30)
    })
  const snapshot = await space.open(`<style>.more { height: 20px; content: url(${picture('rest')}) }
      .more:hover { content: url(${picture('hover')}) }</style><p id=bar>Post </p>
    <script>onload = () => bar.insertAdjacentHTML('beforeend', '<span class=more onclick="record(1)"></span>')</script>`)
  // On a slow machine the picture may outlast the retries, which must then end in a refusal and not in a lost click.
  await expect.poll(async () => (await space.act('click', { target: refNoted(snapshot, 'more') })).status).toBe('done')
  await expect.poll(site.records).toEqual([1])
})
