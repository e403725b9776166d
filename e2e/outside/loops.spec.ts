import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { createInstance, type Instance } from '../support/errand.ts'
import { answerWith, invoiceSite } from '../support/routine-sites.ts'
import { startSite, type Site } from '../support/site.ts'
import { report } from './fixtures.ts'

const test = base.extend<object, { trusted: { app: Instance; site: Site } }>({
  trusted: [
    async ({}, use) => {
      const [app, site] = [createInstance(), await startSite()]
      await app.serve(['--headless', ...site.origins.flatMap((origin) => ['--trust', origin])])
      await use({ app, site })
      await app.dispose()
      site.close()
    },
    { scope: 'worker' },
  ],
})

const run = (app: Instance, ...steps: string[]) => report(app, ['run', steps.join('\n')])

test('a loop acts once on each row that fits, on every page, while the rows move up', async ({ trusted }) => {
  const books = invoiceSite(trusted.site)
  const { code, answer } = await run(
    trusted.app,
    `Open ${books.url}`,
    'For each row where "Status" is "Open":',
    '  If {row\'s Total} is above "200":',
    '    Click "Remind" in that row',
    '  Otherwise:',
    '    Click "Delete"',
    `Open ${books.url}`,
    'Count the rows of the table',
  )
  expect({ code, answer }).toEqual({ code: 0, answer: expect.stringMatching(/5 of 5 rows done[^]*\n4 rows$/) })
  expect(books.posted).toEqual([
    'delete NP-2201',
    'delete NP-2203',
    'delete NP-2204',
    'remind NP-2206',
    'remind NP-2207',
  ])
})

test('a loop follows links, and carries what it reads to another site', async ({ trusted: { app, site } }) => {
  const books = invoiceSite(site, 4)
  const entered: string[] = []
  const ledger = site.page(
    '<form method=post action=/entry><label>Entry <input name=entry></label><button>Save</button></form>',
    { host: 'localhost' },
  )
  answerWith(
    site,
    '/entry',
    (_, posted) => `<p>Saved as entry ${entered.push(new URLSearchParams(posted).get('entry')!)}`,
  )
  const { code, answer, files } = await run(
    app,
    `Open ${books.url}`,
    'For each link "Invoice …" on every page:',
    '  Open that link',
    '  Remember "Invoice …" as {number}',
    '  Remember "Amount due: …" as {due}',
    '  Click "{number}.csv…"',
    '  Expect a download',
    '  If {due} is at least "120":',
    `    Open ${ledger}`,
    '    Type "{number} {due}" into "Entry"',
    '    Click "Save"',
  )
  expect({ code, answer }).toEqual({ code: 0, answer: expect.stringContaining('4 of 4 rows done') })
  expect(entered).toEqual(['NP-2203 $120.00', 'NP-2204 $160.00'])
  expect(files.map(({ path }) => basename(path))).toEqual(books.invoices.map(({ id }) => `${id}.csv`))
})

test('a loop that matches nothing or never ends says so', async ({ trusted: { app, site } }) => {
  const books = invoiceSite(site)
  const open = `Open ${books.url}`
  const [remind, more] = ['  Click "Remind" in that row', ['Repeat while "More" is there:', '  Click "More"']]
  expect(await run(app, open, 'For each row where "Status" is "Late":', remind)).toMatchObject({
    code: 0,
    answer: 'Of 7 rows, there is none where Status is Late, so the loop on line 2 did nothing.',
  })
  expect(await run(app, open, 'For each row where "State" is "Open":', remind)).toMatchObject({
    code: 1,
    answer: expect.stringContaining('no column "State"'),
  })
  expect(books.posted).toEqual([])

  const growing = (last: number) =>
    site.page(`<ul><li>Item 1</ul><button onclick="const list = document.querySelector('ul')
      list.innerHTML += '<li>Item ' + (list.children.length + 1); this.hidden = list.children.length === ${last}">More</button>`)
  expect(await run(app, `Open ${growing(4)}`, ...more, 'Count the rows of the list')).toMatchObject({
    code: 0,
    answer: expect.stringMatching(/^4 rows/),
  })
  expect(
    await run(app, `Open ${growing(0)}`, 'Repeat while "More" is there, at most 3 times:', more[1]!),
  ).toMatchObject({
    code: 1,
    answer: expect.stringContaining('had not ended after 3 times'),
  })
  expect(await run(app, `Open ${site.page('<p>All<p><button>More</button>')}`, ...more)).toMatchObject({
    code: 1,
    answer: expect.stringContaining('would never end'),
  })
})

test("act does a routine's steps, and says where a loop belongs", async ({ trusted: { app, site } }) => {
  const books = invoiceSite(site)
  const act = (step: string) => app.cli(['act', step])
  expect(await act(`Open ${books.url}`)).toMatchObject({ code: 0 })
  expect((await act('Add up "Total" in the table where "Status" is "Paid"')).stdout).toContain('$280.00 in 2 rows')
  await act(`Open ${site.url('/invoice?id=NP-2207')}`)
  expect((await act('Read "Amount due: …"')).stdout).toContain('Amount due: $280.00')
  expect((await act('If the page says "Overdue", click "NP-2207.csv…"')).stdout).toContain('nothing was done')
  expect((await act('Click "NP-….csv…"')).stdout).toContain('NP-2207.csv')
  expect(await act('For each row:')).toMatchObject({ code: 2, stderr: expect.stringContaining('errand run') })
})

test('a row whose change got no clear answer is not confirmed, and is not sent again', async ({ trusted }) => {
  const { app, site } = trusted
  const joined: string[] = []
  site.route('/join', (_, response, name) => (joined.push(name), name === 'Bo' ? response.destroy() : response.end()))
  const url = site.page(`<label>Name <input id=who></label>
    <button onclick="fetch('/join', { method: 'POST', body: who.value })">Send</button>`)
  writeFileSync(join(app.folder, 'steps.txt'), `Open ${url}\nType "{name}" into "Name"\nClick "Send"`)
  writeFileSync(join(app.folder, 'names.csv'), 'name\nAda\nBo\nCy')
  await app.cli(['routine', 'save', 'Join', '--steps', 'steps.txt'])
  const { id, answer } = await report(app, ['routine', 'run', 'Join', '--csv', 'names.csv'])
  expect(answer).toMatch(/2 of 3 rows done. 1 not confirmed[^]*Ada.*Done[^]*Bo.*Not confirmed[^]*Cy.*Done/)
  const sent = [...joined]
  expect(await app.cli(['resume', id])).toMatchObject({ code: 2 })
  expect(joined).toEqual(sent)
})
