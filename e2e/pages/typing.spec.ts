import { expect, test } from '../support/pages.ts'

test('type adds to a field with real keys, at its end or at the caret', async ({ space, site }) => {
  await space.open(`<input id=f type=email aria-label=To value=ada onkeyup="if (event.key.length < 3) record([event.code, value])">
    <div id=note contenteditable><p>One</p><p>Two</p></div>`)
  expect(await space.fails('type', { text: 'x' })).toContain('Nothing has the focus')
  expect(await space.ok('type', { text: '@b', target: '#f' })).toMatch(/^Typed into[^]*"ada@b"/)
  await space.ok('press', { key: 'Home' })
  await space.ok('type', { text: 'x' })
  expect(await space.ok('type', { text: ' é😀', target: '#note' })).toContain('Two é😀')
  await expect.poll(site.records).toEqual([
    ['Digit2', 'ada@'],
    ['KeyB', 'ada@b'],
    ['KeyX', 'xada@b'],
  ])
})

test('type reaches the hidden field of a widget that draws its text, and a line break is Enter', async ({
  space,
  site,
}) => {
  await space.open(`<div id=box><textarea style="opacity:0;width:0;height:0;padding:0;border:0;position:absolute"></textarea><pre id=out>$ </pre></div>
    <script>let line = ''; box.onkeydown = (event) => { event.preventDefault()
      if (event.key !== 'Enter') return void (line += event.key, out.append(event.key))
      record(line); out.append('\\nran ' + line + '\\n$ '); line = '' }</script>`)
  expect(await space.ok('type', { text: 'ls -l\npwd\n', target: '#box' })).toContain('ran pwd')
  await expect.poll(site.records).toEqual(['ls -l', 'pwd'])
})

test('type follows the focus into a next field, but not into a secret one or onto a button', async ({
  space,
  site,
}) => {
  await space.open(`<form oninput="record(event.target.value); event.target.nextElementSibling.focus()">
    <input id=a><input><input type=password><input id=b><button type=button onclick="record('pressed')">Go</button></form>
    <input id=deaf onkeydown="return false">`)
  expect(await space.fails('type', { text: 'x', target: '#deaf' })).toContain('took none of the keys')
  expect(await space.fails('type', { text: '123', target: '#a' })).toContain('lost the focus, after 2 characters')
  expect(await space.fails('type', { text: '4 ', target: '#b' })).toContain('after 1 character')
  expect(await space.fails('type', { text: ' ' })).toContain('a space would press it')
  expect(await space.fails('type', { text: 'a\tb' })).toContain('Use press')
  await expect.poll(site.records).toEqual(['1', '2', '4'])
})

test('a button that leaving the field enables is clicked, and one that stays disabled is not', async ({
  space,
  site,
}) => {
  await space.open(`<input id=nick aria-label=Nickname onblur="apply.disabled = value.length < 3">
    <button id=apply disabled onclick="record(nick.value)">Apply</button>`)
  await space.ok('fill', { target: '#nick', text: 'A' })
  expect(await space.fails('click', { target: '#apply' })).toContain('is disabled')
  await space.ok('type', { text: 'da' })
  await space.ok('click', { target: '#apply' })
  await expect.poll(site.records).toEqual(['Ada'])
})
