import { expect, refOf, test } from '../support/pages.ts'

const WATCH = `<script>for (const type of ['pointerdown', 'click', 'input', 'change', 'keydown', 'drop']) addEventListener(type, () => record(type), true)</script>`
const FORM = `${WATCH}<button class=twin>Edit</button><button class=twin>Edit</button><button id=off disabled>Pay now</button>
  <div id=aria role=button aria-disabled=true>Soon</div><input id=fixed readonly value=x aria-label=Fixed><input id=short maxlength=3 aria-label=Short>
  <input id=date type=date aria-label=Date><input id=number type=number aria-label=Number><input id=file type=file aria-label=File>
  <input id=radio type=radio checked aria-label=Radio><select id=size aria-label=Size><option>S<option>M</select>
  <fieldset disabled><select id=locked><option>S<option>M</select><input id=dead><input id=box type=checkbox></fieldset>
  <div hidden><button id=hidden>Hidden</button><select id=folded><option>S<option>M</select><b>x</b></div>`

const REFUSED: [action: string, args: object, message: RegExp][] = [
  ['click', { target: '@999' }, /unknown ref.*Take a new snapshot/],
  ['click', { target: '@v99:e1' }, /stale.*Take a new snapshot/],
  ['click', { target: '.twin' }, /ambiguous.*Use a ref:\n@1 /],
  ['click', { target: '#none' }, /Nothing matches.*Take a snapshot/],
  ['click', { target: 'a[' }, /not a valid CSS selector.*Use a ref/],
  ['click', { target: '#off' }, /disabled.*Do what enables it/],
  ['click', { target: '#aria' }, /disabled.*Do what enables it/],
  ['click', { target: '#hidden' }, /not visible.*Open or hover/],
  ['click', { target: '@1', modifiers: 'Hyper' }, /not a modifier.*Use Control/],
  ['fill', { target: '#fixed', text: 'y' }, /read-only.*Click it/],
  ['fill', { target: '#dead', text: 'y' }, /disabled.*Do what enables it/],
  ['fill', { target: '#short', text: 'four' }, /at most 3.*Shorten/],
  ['fill', { target: '#short', text: 'a\nb' }, /one line.*press Enter/],
  ['fill', { target: '#date', text: '3/4/2027' }, /ambiguous.*Write the month as a word/],
  ['fill', { target: '#number', text: 'ten' }, /only a number.*Give/],
  ['fill', { target: '#size', text: 'M' }, /is a select.*Use select/],
  ['fill', { target: '@1', text: 'y' }, /not a text field.*Click it/],
  ['select', { target: '#locked', text: 'M' }, /disabled.*Do what enables it/],
  ['select', { target: '#folded', text: 'M' }, /not visible.*Open/],
  ['check', { target: '#box' }, /disabled.*Do what enables it/],
  ['check', { target: '@1' }, /not a checkbox.*Use click/],
  ['check', { target: '#radio', checked: false }, /radio.*Check another/],
  ['press', { key: 'hello' }, /not a key.*use fill/],
  ['drag', { target: '@1', to: '#hidden' }, /not visible.*Open/],
  ['upload', { target: '#file', files: ['missing.pdf'] }, /no file at .*missing\.pdf.*Check the path/],
  ['upload', { target: '#file', files: ['LICENSE', 'package.json'] }, /only one file.*Give one/],
  ['dialog', {}, /No alert.*click one/],
  ['navigate', { url: 'javascript:record(1)' }, /not a web address.*Give/],
  ['navigate', { url: 'forward' }, /no page to go forward/],
  ['tabs', { index: 7 }, /no tab 7.*Use tabs/],
]

test('bad input changes nothing, and the error gives the cause and the next step', async ({ space, site }) => {
  const before = await space.open(FORM)
  for (const [action, args, message] of REFUSED) {
    const { status, text } = await space.act(action, args)
    expect.soft(`${status}: ${text}`).toMatch(new RegExp(`^failed: .*${message.source}`))
  }
  expect((await space.ok('snapshot')).slice(2)).toBe(before.slice(2))
  expect(site.records()).toEqual([])
})

for (const [kind, modal] of Object.entries({
  'a plain modal': '<div style="position:fixed;inset:0;background:#0008">Sign up</div>',
  'a native modal': '<dialog id=box>Sign up</dialog><script>box.showModal()</script>',
})) {
  test(`no action reaches a control behind ${kind}`, async ({ space, site }) => {
    await space.open(
      `${WATCH}<main><input id=text><select><option>S<option>M</select><input id=tick type=checkbox><button>Go</button>${modal}</main>`,
    )
    for (const [action, args] of [
      ['fill', { target: '#text', text: 'x' }],
      ['select', { target: 'select', text: 'M' }],
      ['check', { target: '#tick' }],
      ['hover', { target: 'button' }],
      ['press', { target: 'button', key: 'Enter' }],
    ] as const) {
      expect.soft(await space.fails(action, args)).toMatch(/covered by .*Close or answer/)
    }
    expect(site.records()).toEqual([])
  })
}

test('a ref to a recycled row is stale for every action', async ({ space, site }) => {
  const row = (name: string) =>
    `<li><b>${name}</b><button>Open</button><input aria-label=Note><input type=checkbox aria-label=Done></li>`
  const snapshot = await space.open(
    `<ul>${row('Ada')}${row('Bo')}</ul>${WATCH}<p onmouseenter="document.querySelector('b').textContent = 'Cy'">Recycle</p>`,
  )
  await space.ok('hover', { target: 'p' })
  for (const [action, name, args] of [
    ['click', 'Open'],
    ['fill', 'Note', { text: 'x' }],
    ['check', 'Done'],
    ['press', 'Open', { key: 'Enter' }],
  ] as const) {
    expect(await space.fails(action, { target: refOf(snapshot, name, 'Ada'), ...args })).toMatch(
      /stale.*Take a new snapshot/,
    )
  }
  expect(site.records()).toEqual([])
})
