import { expect, refOf, test } from '../support/pages.ts'
import { allPages, times } from '../support/paging.ts'

const body = (snapshot: string) => snapshot.replace(/@\d+/g, '@').split('\n').slice(1)

test('each mode keeps what it is for', async ({ space }) => {
  await space.open(`<nav><a href=/>Home</a></nav><h1>Account</h1><p>Welcome</p><div role=alert>Session ends soon</div>
    <form><h2>Details</h2><p><label>Email <input aria-invalid=true value=ada></label><p style="color:#c00">Enter an address</p>
    <p><select aria-label=Plan><option>Free<option>Pro</select><p><button>Save</button></form>
    <p><a href=/2>Next</a></p><div role=dialog>Tips <button type=button>Close</button></div>`)
  const [email, plan, save] = [
    '@ [textbox] "Email" = "ada" (invalid)',
    '@ [select] "Plan" = "Free"',
    '@ [button] "Save"',
  ]
  const dialog = ['dialog:', 'Tips @ [button] "Close"']
  const expected = {
    page: [
      'nav: @ "Home"',
      '# Account',
      'Welcome',
      'Session ends soon',
      '## Details',
      email,
      'Enter an address',
      plan,
      save,
      '@ "Next"',
      ...dialog,
    ],
    interactive: ['@ "Home"', email, plan, save, '@ "Next"', 'dialog:', '@ [button] "Close"'],
    form: [email, `${plan} of "Free", "Pro"`, save],
    dialog,
    navigation: ['nav: @ "Home"', '@ "Next"'],
    errors: ['Session ends soon', email, 'Enter an address'],
    headings: ['# Account', '## Details'],
    visible_only: expect.arrayContaining(['# @ [heading] "Account"', '@ [text] "Welcome"', save]),
  }
  for (const [mode, lines] of Object.entries(expected))
    expect(body(await space.ok('snapshot', { mode })), mode).toEqual(lines)
})

test('a mode with nothing to show says so', async ({ space }) => {
  await space.open('<p>Plain</p>')
  for (const mode of ['interactive', 'form', 'dialog', 'navigation', 'errors', 'headings']) {
    expect(await space.ok('snapshot', { mode })).toMatch(/\nnote: (There (is|are) no|No) /)
  }
})

test('form and interactive keep the text that explains a nameless field', async ({ space }) => {
  await space.open(`<p>Intro</p><div>Town</div><div><input></div><p><input type=checkbox> I agree</p>`)
  for (const mode of ['form', 'interactive']) {
    expect(body(await space.ok('snapshot', { mode }))).toEqual(['Town', '@ [textbox]', '@ [checkbox] I agree'])
  }
})

test('a selector reads only its elements, on screen or not', async ({ space, site }) => {
  await space.open(`<p>Outside</p><div style="height:3000px"></div><div class=part>One <div class=part>Two</div></div>
    <span class=part>Three</span><iframe src="${site.page('<p id=framed>Framed</p><p>Other</p>', { host: 'one.localhost' })}"></iframe>`)
  expect(body(await space.ok('snapshot', { selector: '.part' }))).toEqual(['One', 'Two', 'Three'])
  expect(body(await space.ok('snapshot', { selector: '#framed' }))).toEqual(['Framed'])
})

test('a page that fits is whole, and a longer one is its screen with an outline', async ({ space }) => {
  expect(body(await space.open('<p>Top</p><p style="margin-top:5000px">End</p>'))).toEqual(['Top', 'End'])
  const chapter = (number: number) =>
    `<section style="height:800px"><h2 id=c${number}>Chapter ${number}</h2><p>${'Words of a story. '.repeat(40)}<a href=/>Link</a></section>`
  await space.open(`${times(30, chapter)}<script>c11.scrollIntoView()</script>`)
  const snapshot = await space.ok('snapshot')
  expect(snapshot.match(/^## .*/gm)).toEqual(['## Chapter 11'])
  expect(snapshot).toMatch(
    /\nabove: 11 screens, 10 controls: "Chapter 10", "Chapter 9"\nbelow: \d\d screens, 19 controls: "Chapter 12", /,
  )
})

test('options and hidden text below the screen do not count against a page that fits', async ({ space }) => {
  const options = times(900, (number) => `<option>Country ${number}`)
  const words = 'Unseen words. '.repeat(900)
  const hiding = ['display:none', 'opacity:0', 'height:0;overflow:hidden', 'position:absolute;right:200%']
  const rest = `<select aria-label=Country>${options}</select>${hiding.map((style) => `<p style="${style}">${words}</p>`).join('')}
    <nav hidden>${times(300, (number) => `<a href=/${number}>Link</a>`)}</nav><script>// ${words.repeat(20)}</script>End`
  expect(await space.open(`<p>Top</p><div style="margin-top:5000px">${rest}</div>`)).toMatch(/End$/)
})

test('what takes clicks at the edge of the screen is judged by all that it holds', async ({ space }) => {
  const snapshot = await space.open(`<body style="margin:0"><div style="height:calc(100vh - 20px)"></div>
    <div style="display:flex"><div style="cursor:pointer"><div style="height:30px">Cancel</div><div>all orders</div></div>
    <div onclick="record(1)"><div style="height:30px">Plans</div><div><button>Buy</button></div></div></div>
    <p>${'More words. '.repeat(900)}`)
  expect(snapshot).toContain('[clickable] "Cancel all orders"')
  expect(snapshot).not.toContain('[clickable] "Plans"')
})

test('5,000 rows stay within the budget, and all can be reached', async ({ space }) => {
  const first = await space.open(
    `<table>${times(5000, (number) => `<tr><td>Row ${number}<td>👩‍👩‍👧 🎉<td><a href=/${number}>Open</a>`)}</table>`,
  )
  expect(first).toMatch(/^below: \d+ screens, 49\d\d controls/m)
  await allPages(space, first, 1000)
  const pages = await allPages(space, await space.ok('snapshot', { full: true, budget: 9000 }), 9000)
  expect(
    pages
      .join('\n')
      .match(/Row \d+/g)
      ?.join(),
  ).toBe(times(5000, (number) => `,Row ${number}`).slice(1))
  expect(await space.ok('find', { text: 'Row 4999' })).toMatch(/\|Row 4999\|.*@\d+ "Open"/)
})

test('a small budget holds against a long title and unbroken text', async ({ space }) => {
  await space.open(
    `<title>${'𠮷野家'.repeat(40)}</title><p style="word-break:break-all">${'🎉'.repeat(700)}</p><button>${'鬱'.repeat(130)}</button>`,
  )
  const pages = await allPages(space, await space.ok('snapshot', { full: true, budget: 100 }), 100)
  expect(pages.join('').match(/🎉/g)).toHaveLength(700)
  expect(pages.at(-1)).toContain('[button]')
})

test('refs from every page of a snapshot work, and a new snapshot ends its cursors', async ({ space, site }) => {
  await space.open(times(60, (number) => `<p><button onclick="record(${number})">Item ${number}</button>`))
  const pages = await allPages(space, await space.ok('snapshot', { full: true, budget: 200 }), 200)
  for (const name of ['Item 1', 'Item 60']) await space.ok('click', { target: refOf(pages.join('\n'), name) })
  await expect.poll(site.records).toEqual([1, 60])
  await space.ok('snapshot')
  expect(await space.fails('snapshot', { cursor: /cursor=(\S+)/.exec(pages[0])![1] })).toContain('cursor')
})

test.describe('bad input', () => {
  test('each mistake is named', async ({ space }) => {
    await space.open('<p>Plain</p>')
    for (const action of ['snapshot', 'read', 'extract', 'get-ref', 'screenshot']) {
      const attempt = (text: string) => space.fails(action, { [action === 'snapshot' ? 'selector' : 'target']: text })
      expect(await attempt('p[')).toContain('not a valid CSS selector')
      expect(await attempt('#none')).toContain('Nothing matches')
      expect(await attempt('@99999')).toContain('unknown ref')
      expect(await attempt('loc=role:button[')).toContain('not a valid locator')
    }
    expect(await space.fails('snapshot', { cursor: 'later' })).toContain('cursor is unknown')
    expect(await space.fails('extract')).toContain('no table or list')
    for (const args of [{ mode: 'all' }, { budget: -1 }, { budget: 5 }])
      expect((await space.act('snapshot', args)).status).toBe('usage')
  })

  test('a page that keeps navigating gives a snapshot or says that it changed', async ({ space, site }) => {
    const hop = site.page(`<h1>Hop</h1>${'<p>Text</p>'.repeat(300)}<script>
      if ((sessionStorage.hops = Number(sessionStorage.hops ?? 0) + 1) < 12) setTimeout(() => location.reload(), 30); else record('done')</script>`)
    const url = site.page(`<p>Start</p><script>setTimeout(() => location.href = '${hop}', 200)</script>`)
    expect((await space.act('navigate', { url })).text).toMatch(/^v\d+ "|page changed/)
    while (site.records().length === 0) expect((await space.act('snapshot')).text).toMatch(/^v\d+ "|page changed/)
    await expect.poll(async () => (await space.act('snapshot')).text).toContain('# Hop')
  })

  test('a frame that keeps navigating or hangs does not hold up the page', async ({ space, site }) => {
    const restless = site.page('<p>Restless</p><script>setTimeout(() => location.reload(), 20)</script>', {
      host: 'localhost',
    })
    const stuck = site.page(
      `<script>onmessage = () => { record('stuck'); for (const end = Date.now() + 6000; Date.now() < end;); }</script>`,
      { host: 'two.localhost' },
    )
    await space.open(
      `<h1>Host</h1><iframe id=a></iframe><iframe src="${stuck}" onload="setTimeout(() => { a.src = '${restless}'; contentWindow.postMessage(1, '*') }, 500)"></iframe>`,
    )
    await expect.poll(() => space.ok('snapshot')).toMatch(/# Host[^]*frame did not answer/)
  })

  test('a page stuck in a loop is reported, and can be read afterwards', async ({ space, site }) => {
    let release = () => {}
    const go = site.route('/go', (_, response) => (release = () => response.end()))
    await space.open(`<h1>Busy</h1><script>setTimeout(async () => { await fetch('${go}')
      const last = new XMLHttpRequest(); last.open('GET', '/stuck', false); last.send(); for (;;); }, 1000)</script>`)
    await expect.poll(() => site.requests.some(({ path }) => path === '/go')).toBe(true)
    release()
    // A loop that began in the middle of a snapshot would have the far longer deadline of a large page.
    await expect.poll(() => site.requests.some(({ path }) => path === '/stuck')).toBe(true)
    await expect
      .poll(async () => (await space.act('snapshot')).text, { timeout: 25_000 })
      .toContain('stopped responding')
    expect(await space.ok('snapshot')).toContain('# Busy')
  })

  test('a page past the depth limit gives a partial result that says so', async ({ space }) => {
    const snapshot = await space.open(`<h1>Top</h1><script>let at = document.body
      for (let depth = 0; depth < 900; depth++) at = at.appendChild(document.createElement('span'))
      at.append('Bottom')</script>`)
    expect(snapshot).toMatch(/# Top\nnote: the page is over the limit/)
  })
})
