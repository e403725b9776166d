import { expect, refOf, test } from '../support/pages.ts'
import { PLACES } from '../support/places.ts'

const CONTROLS = `
  <button onclick="record(['click', event.isTrusted, event.shiftKey, event.altKey])" ondblclick="record('double')"
    oncontextmenu="record('right'); return false" onauxclick="event.button === 1 && record('middle')"
    onmouseup="$('out').textContent = 'Up ' + event.timeStamp">Go</button>
  <button onmouseenter="record('hover'); $('out').textContent = 'A tip'">Help</button>
  <input aria-label=Name value=old oninput="record(value)" onkeydown="if (event.key === 'Enter') { record('enter'); $('out').textContent = 'Sent' }">
  <select aria-label=Size onchange="record(value)"><option>S<option>M</select>
  <label><input type=checkbox onchange="record(checked)">Gift</label>
  <input type=file aria-label=Photo onchange="record(files[0].name)">
  <button onclick="record(confirm('Sure?')); $('out').textContent = 'Answered'">Ask</button>
  <button onclick="setTimeout(() => $('out').textContent = 'Late', 300); $('out').textContent = 'Early'">Later</button>
  <div draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</div>
  <div role=button style="height:60px" ondragover="return false" ondrop="record(event.dataTransfer.getData('text/plain')); $('out').textContent = 'Dropped'">Tray</div>
  <div aria-label=Log style="height:80px;overflow:auto" onscroll="record(scrollTop)"><div style="height:200px">Lines</div></div>
  <p id=out>Ready</p>`

for (const [place, put] of Object.entries(PLACES)) {
  test(`every action works in ${place}`, async ({ space, site }) => {
    await space.open(put(site, CONTROLS))
    const snapshot = await space.ok('snapshot', { full: true })
    const on = (name: string, args = {}) => ({ target: refOf(snapshot, name), ...args })
    const click = ['click', true, false, false]

    await space.ok('click', on('Go'))
    await space.ok('click', on('Go', { modifiers: 'Shift+Alt' }))
    await space.ok('click', on('Go', { double: true }))
    await space.ok('click', on('Go', { button: 'right' }))
    await space.ok('click', on('Go', { button: 'middle' }))
    expect(await space.ok('hover', on('Help'))).toContain('A tip')
    expect(await space.ok('fill', on('Name', { text: 'Ada' }))).toContain('= "Ada"')
    expect(await space.ok('press', { key: 'Enter' })).toContain('Sent')
    expect(await space.ok('select', on('Size', { text: 'M' }))).toContain('Selected "M"')
    expect(await space.ok('check', on('Gift'))).toContain('(checked)')
    expect(await space.ok('check', on('Gift'))).toContain('already checked')
    await space.ok('check', on('Gift', { checked: false }))
    expect(await space.ok('upload', { target: '[type=file]', files: ['LICENSE'] })).toContain('LICENSE')
    expect(await space.ok('click', on('Ask'))).toContain('dialog: confirm "Sure?"')
    expect(await space.ok('dialog')).toContain('Answered')
    expect(await space.ok('click', on('Later'))).toContain('\nLate')
    expect(await space.ok('drag', on('Card', { to: refOf(snapshot, 'Tray') }))).toContain('Dropped')
    expect(await space.ok('scroll', on('Log', { direction: 'bottom' }))).toContain('120 px, and reached the bottom')
    await space.ok('wait', { text: 'dropped' })

    const pointer = [click, ['click', true, true, true], click, click, 'double', 'right', 'middle', 'hover']
    const fields = ['Ada', 'enter', 'M', true, false, 'LICENSE']
    await expect.poll(site.records).toEqual([...pointer, ...fields, true, 'card', 120])
  })
}

test('a click at coordinates lands there, also inside a cross-site frame', async ({ space, site }) => {
  const canvas = `<body style="margin:0"><canvas width=300 height=200 onclick="record([event.offsetX, event.offsetY]); out.append('hit')"></canvas><p id=out>`
  await space.open(`${canvas}</p><iframe src="${site.page(canvas, { host: 'two.localhost' })}"
    style="position:absolute;left:500px;top:100px;height:300px;border:0"></iframe>`)
  await space.ok('click', { target: '40,50' })
  await space.ok('click', { target: '520,130' })
  expect(await space.fails('click', { target: '4000,50' })).toContain('outside the page')
  await expect.poll(site.records).toEqual([
    [40, 50],
    [20, 30],
  ])
})

test('keys reach the page with their modifiers and codes, and edit text', async ({ space, site }) => {
  await space.open(
    `<input id=a aria-label=A value=text onkeydown="record([event.key, event.code, event.ctrlKey, event.shiftKey])"><input aria-label=B>`,
  )
  await space.ok('press', { key: 'ctrl+a', target: '#a' })
  expect(await space.ok('press', { key: 'Shift+x' })).toContain('= "X"')
  expect(await space.ok('press', { key: '/' })).toContain('= "X/"')
  expect(await space.ok('press', { key: 'Tab' })).toContain('The focus is on @2')
  await expect.poll(site.records).toEqual([
    ['a', 'KeyA', true, false],
    ['X', 'KeyX', false, true],
    ['/', 'Slash', false, false],
    ['Tab', 'Tab', false, false],
  ])
})

test('a batch runs in order, repeats no value that it was given, and stops at a failure', async ({ space, site }) => {
  await space.open(`<form onsubmit="record([a.value, b.value]); out.textContent = 'Saved'; return false">
    <input id=a aria-label=A><input id=b aria-label=B><button>Save</button></form><p id=out></p>`)
  const fill = (target: string, text: string) => ({ action: 'fill', target, text })
  const save = { action: 'click', target: '@3' }
  expect(await space.ok('batch', { actions: [fill('@1', 'one'), fill('@2', 'two'), save] })).toBe(
    'Filled @1.\nFilled @2.\nClicked @3.\nSaved',
  )
  expect(await space.fails('batch', { actions: [fill('@1', 'x'), fill('#none', 'y'), save] })).toContain(
    'Stopped at action 2',
  )
  expect((await space.act('batch', { actions: [save, { action: 'fill' }] })).text).toContain('Nothing was run')
  await expect.poll(site.records).toEqual([['one', 'two']])
})

test('wait ends on text, an element, its going or an address, and fails at its deadline', async ({ space }) => {
  await space.open(
    `<p id=spin>Busy</p><button onclick="textContent = 'Begun'; setTimeout(() => { spin.remove(); document.body.append('All set'); location.hash = 'done' }, 1200)">Start</button>`,
  )
  await space.ok('click', { target: 'button' })
  expect(await space.ok('wait', { target: '#spin', gone: true })).toContain('All set')
  await space.ok('wait', { text: 'all SET', url: '#done', target: 'button' })
  expect(await space.fails('wait', { text: 'never', seconds: 0.2 })).toMatch(/in vain\. Take a snapshot/)
  expect(await space.ok('wait', { seconds: 0.1 })).toContain('Nothing changed')
})
