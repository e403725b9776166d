import { expect, refOf, test } from '../support/pages.ts'

const field = (attributes: string) => `<input id=f aria-label=Field ${attributes}>`
const SHOW = `<button id=show onclick="record(f.value ?? f.innerText); this.append('.')">Show</button>`

const KEPT: Record<string, [body: string, typed: string, held?: string]> = {
  'a prefilled input': [field('value=old'), 'new'],
  'an input that is cleared': [field('value=old'), ''],
  'an input that cancels select-all': [
    field(`value=old onkeydown="if (event.ctrlKey) return false" onselect="selectionStart = selectionEnd"`),
    'new',
  ],
  'an input that moves its cursor on each key': [
    field(`value=old onkeydown="selectionStart = selectionEnd = value.length"`),
    'new',
  ],
  'an input under its own placeholder': [
    `<div style="position:relative">${field('')}<span style="position:absolute;inset:0">Name</span></div>`,
    'new',
  ],
  'an input that the page rebuilds': [
    field(`oninput="const next = cloneNode(); this.replaceWith(next); next.focus()"`),
    'new',
  ],
  'a secret that gains spaces': [
    field(`type=password oninput="value = value.replace(/ /g, '').match(/.{1,4}/g)?.join(' ') ?? ''"`),
    '12345678',
    '1234 5678',
  ],
  'a phone mask': [
    field(`oninput="value = value.replace(/\\D/g, '').replace(/(...)(...)(.*)/, '($1) $2-$3')"`),
    '5551234567',
    '(555) 123-4567',
  ],
  'a mask that takes only keys': [
    field(`onbeforeinput="return event.data?.length !== 4" onkeypress="value += event.key + ' '; return false"`),
    '1234',
    '1 2 3 4 ',
  ],
  'an email input': [field('type=email value=a@b.c'), 'ada@example.com'],
  'a number input': [field('type=number value=3'), '-12.5'],
  'a password input': [field('type=password value=old'), 'hunter two'],
  'text in many scripts': [field(''), '日本語 مرحبا Ünï e\u0301 👩‍👩‍👧 "a" <b> \\ & %'],
  'an editable element': ['<div id=f contenteditable><p>One</p><p>Two</p></div>', 'new'],
  'a date': [field('type=date lang=en-US'), '2027-03-04'],
  'a British date': [field('type=date lang=en-GB value=2020-01-01'), '2027-03-04'],
  'a time': [field('type=time'), '17:05'],
  'a month': [field('type=month'), '2027-03'],
  'a date and time': [field('type=datetime-local'), '2027-03-04T17:05'],
}
for (const [kind, [body, text, held = text]] of Object.entries(KEPT)) {
  test(`fill sets ${kind}`, async ({ space, site }) => {
    await space.open(body + SHOW)
    expect(await space.ok('fill', { target: '#f', text })).toMatch(/^Filled/)
    await space.ok('click', { target: '#show' })
    await expect.poll(site.records).toEqual([held])
  })
}

const LOST: Record<string, [body: string, typed: string]> = {
  'reverts it': [field(`value=old oninput="value = 'old'"`), 'new'],
  'reverts it after 300 ms': [field(`value=old oninput="setTimeout(() => value = 'old', 300)"`), 'new'],
  'drops its letters': [field(`oninput="value = value.replace(/\\D/g, '')"`), 'a12'],
  'drops its decimal point': [field(`oninput="value = value.replace('.', '')"`), '12.50'],
  'drops its accents and symbols': [field(`oninput="value = value.replace(/[^\\w ]/g, '')"`), 'C++ 👍'],
  'drops the @ of an address': [field(`oninput="value = value.replace('@', '')"`), 'ada@example.com'],
  'is rebuilt empty': [field(`oninput="outerHTML = outerHTML"`), 'new'],
}
for (const [fault, [body, text]] of Object.entries(LOST)) {
  test(`fill fails in a field that ${fault}, also in a batch`, async ({ space }) => {
    await space.open(body)
    expect(await space.fails('fill', { target: '#f', text })).toContain('did not keep the text')
    const actions = [
      { action: 'fill', target: '#f', text },
      { action: 'press', key: 'Enter' },
    ]
    expect(await space.fails('batch', { actions })).toContain('Stopped at action 1')
  })
}

for (const [when, handler] of Object.entries({ focus: 'onfocus', 'the first key': 'onkeydown' })) {
  test(`text never goes into the previous field when the focus jumps back on ${when}`, async ({ space, site }) => {
    await space.open(`<input id=first aria-label=First oninput="record(value)">${field(`${handler}="first.focus()"`)}`)
    await space.ok('fill', { target: '#first', text: 'one' })
    expect(await space.fails('fill', { target: '#f', text: 'two' })).toContain('focus')
    await expect.poll(site.records).toEqual(['one'])
  })
}

test('a code is spread over boxes that pass the focus on', async ({ space, site }) => {
  await space.open(
    `<form oninput="event.target.nextElementSibling?.focus(); record(event.target.value)">${'<input aria-label=Digit maxlength=1>'.repeat(2)}</form>`,
  )
  await space.ok('batch', { actions: ['4', '2'].map((text, at) => ({ action: 'fill', target: `@${at + 1}`, text })) })
  await expect.poll(site.records).toEqual(['4', '2'])
})

for (const box of ['textarea', 'div contenteditable style="white-space:pre-wrap"']) {
  test(`5,000 characters with line breaks go into a ${box} at once, and are not sent`, async ({ space, site }) => {
    const text = Array.from({ length: 100 }, (_, line) => `${line} `.padEnd(49, 'x')).join('\n')
    await space.open(`<button id=show onclick="record((f.value ?? f.innerText).length); this.append('.')">Show</button>
      <${box} id=f onkeydown="event.key === 'Enter' && record('sent')">`)
    await space.ok('fill', { target: '#f', text })
    await space.ok('click', { target: '#show' })
    await expect.poll(site.records).toEqual([text.length])
  })
}

test('in a two-month calendar, a day is named with its month', async ({ space, site }) => {
  const month = (name: string) =>
    `<table><caption>${name} 2027</caption><tr>${[13, 14]
      .map(
        (day) =>
          `<td><button aria-label="${day} ${name} 2027" onclick="record(ariaLabel); f.value = ariaLabel">${day}</button>`,
      )
      .join('')}</table>`
  await space.open(
    `${field('readonly onclick="calendar.hidden = false"')}<div id=calendar hidden>${month('March')}${month('April')}</div>`,
  )
  expect(await space.fails('fill', { target: '@1', text: 'soon' })).toContain('read-only. Click it')
  await space.ok('click', { target: refOf(await space.ok('click', { target: '@1' }), '14 April 2027') })
  await expect.poll(site.records).toEqual(['14 April 2027'])
})

test('check works through a styled label and on an ARIA switch, and fails if the page refuses', async ({
  space,
  site,
}) => {
  await space.open(`<ul><li><label><input id=a type=checkbox hidden onchange="record(checked); closest('li').append(' (done)')"><span>Milk</span></label></ul>
    <div id=b role=switch aria-checked=false onclick="setTimeout(() => record(ariaChecked = 'true'), 300)">Alerts</div>
    <input id=c type=checkbox aria-label=Locked onclick="return false">`)
  expect(await space.ok('check', { target: '@1' })).toMatch(/^Checked/)
  expect(await space.ok('check', { target: '#b' })).toMatch(/^Checked/)
  expect(await space.fails('check', { target: '#c' })).toContain('did not become checked')
  await expect.poll(site.records).toEqual([true, 'true'])
})

test('a mask that undoes a whole text just after the event gets it a key at a time', async ({ space }) => {
  await space.open(`<input id=code><script>let last = ''
    code.oninput = ({ data }) => data?.length > 1 ? setTimeout(() => code.value = last) : last = code.value</script>`)
  expect(await space.ok('fill', { target: '#code', text: '12345' })).toContain('= "12345"')
})

test('lines that an editor joins are not called filled, and a part of a text is taken out again', async ({ space }) => {
  await space.open(`<div id=line contenteditable oninput="textContent = innerText.replace(/\\s+/g, ' ')"></div>
    <input id=pin aria-label=Room value=7 oninput="value = value.replace(/\\D/g, '')">`)
  expect(await space.fails('fill', { target: '#line', text: 'One\nTwo\nThree' })).toContain('it holds "One Two Three"')
  expect(await space.fails('fill', { target: '#pin', text: 'B12' })).toMatch(/old value was put back[^]*= "7"/)
})

test("a country's code may move to the picker beside a phone field, but may not be lost", async ({ space }) => {
  await space.open(`<p><span id=dial>+1</span><input id=f type=tel
    oninput="if (value.startsWith('+44')) dial.textContent = '+44'; value = value.replace(/^\\+\\d\\d /, '')">`)
  expect(await space.ok('fill', { target: '#f', text: '+44 20 7946 0000' })).toMatch(/^Filled/)
  expect(await space.fails('fill', { target: '#f', text: '+47 22 00 00 00' })).toContain('did not keep')
})

test("fill moves a drawn slider, and edits a grid's cell", async ({ space, site }) => {
  await space.open(`<div id=s role=slider tabindex=0 aria-label=Volume aria-valuenow=30 aria-valuemin=0 aria-valuemax=100
      onkeydown="ariaValueNow = +ariaValueNow + (event.key === 'ArrowUp' ? 5 : -5)">Knob</div>
    <table role=grid><tr><td id=item role=gridcell>Stool<td id=price role=gridcell ondblclick="innerHTML = '<input>'; firstChild.focus()"
      onkeydown="if (event.key === 'Enter') record(textContent = firstChild.value)">9</table>`)
  expect(await space.ok('fill', { target: '#s', text: '45' })).toContain('= "45"')
  expect(await space.fails('fill', { target: '#s', text: '52' })).toContain('old value was put back')
  expect(await space.ok('fill', { target: '#price', text: '12' })).toMatch(/^Filled/)
  expect(await space.fails('fill', { target: '#item', text: 'Desk' })).toContain('may be read-only')
  await expect.poll(site.records).toEqual(['12'])
})

test('an editor is found by the label of the text area that it replaces', async ({ space }) => {
  await space.open(`<label for=notes>Notes</label><textarea id=notes hidden></textarea><div class=CodeMirror>
    <textarea style="position:absolute;opacity:0" onpaste="line.textContent = value = event.clipboardData.getData('text/plain')"></textarea>
    <div class=CodeMirror-code><pre id=line class=CodeMirror-line>draft</pre></div></div>`)
  expect(await space.ok('act', { intent: 'fill_form', text: '{"Notes":"hello"}' })).toContain('"Notes" = "hello"')
})
