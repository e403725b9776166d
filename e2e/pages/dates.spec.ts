import { expect, test } from '../support/pages.ts'

test('native inputs take dates and times as people write them, and refuse what is unclear', async ({ space, site }) => {
  const types = ['date', 'time', 'datetime-local', 'month', 'week']
  await space.open(types.map((type) => `<input id=${type} type=${type} onchange="record(value)">`).join(''))
  const texts = ['March 4th, 2027', '5:05 pm', '25/12/2027 at noon', 'March 2027', '4 March 2027']
  for (const [at, text] of texts.entries()) await space.ok('fill', { target: `#${types[at]}`, text })
  expect(await space.fails('fill', { target: '#date', text: '30 February 2027' })).toContain('is in no calendar')
  expect(await space.fails('fill', { target: '#date', text: '25/12/90' })).toContain('four digits')
  await expect.poll(site.records).toEqual(['2027-03-04', '17:05', '2027-12-25T12:00', '2027-03', '2027-W09'])
})

test('a text field gets a date in the format that it states, and any other gets the text', async ({ space }) => {
  await space.open('<input id=born placeholder="TT.MM.JJJJ"><input id=title aria-label=Title>')
  expect(await space.ok('fill', { target: '#born', text: '4 March 2027' })).toContain('= "04.03.2027"')
  expect(await space.ok('fill', { target: '#title', text: '4 March 2027' })).toContain('= "4 March 2027"')
})

test("a picker's order of day and month is read from its calendar, and a day that it refuses fails", async ({
  space,
  site,
}) => {
  await space.open(`<div class=date-picker><input id=f value=10/05/2027></div><input onfocus="record('next')"><p id=calendar hidden>May 2027</p>
    <script>let held = f.value
    f.onclick = () => calendar.hidden = false
    f.onblur = () => { calendar.hidden = true; if (/^\\d\\d.(0\\d|1[0-2]).2027$/.test(f.value) && f.value !== held) record(held = f.value); f.value = held }</script>`)
  await space.ok('fill', { target: '#f', text: 'June 3, 2027' })
  expect(await space.fails('fill', { target: '#f', text: '3 June 2031' })).toContain('did not take "3 June 2031"')
  await expect.poll(site.records).toEqual(['03/06/2027'])
})

test('a field with a part for each unit is filled as one, in any language', async ({ space }) => {
  const part = (name: string, most: number) =>
    `<span role=spinbutton contenteditable aria-label=${name} aria-valuemax=${most} onfocus="this.keys = ''"
      onkeydown="if (/^\\d$/.test(event.key)) textContent = this.keys += event.key; return false">--</span>`
  await space.open(
    `<div id=f role=group aria-label=Ankunft>${[part('Tag', 31), part('Monat', 12), part('Jahr', 9999)].join('.')}</div>`,
  )
  expect(await space.fails('fill', { target: '#f', text: '03/04/2027' })).toContain('4 March 2027 or 3 April 2027')
  expect(await space.ok('fill', { target: '#f', text: 'March 4, 2027' })).toContain('04.03.2027')
  expect(await space.ok('act', { intent: 'Type "5 May 2027" into "Ankunft"' })).toContain('05.05.2027')
})

test('a date field that opens a popup is left, so that it takes its text', async ({ space, site }) => {
  await space.open('<div aria-haspopup=menu><input id=f placeholder=mm/dd/yyyy onblur="record(value)"></div>')
  await space.ok('fill', { target: '#f', text: '3 June 2027' })
  await expect.poll(site.records).toEqual(['06/03/2027'])
})

test('a time that is given to one of its inputs fills them all, and a number fills that one', async ({ space }) => {
  const part = (id: string, most: number) =>
    `<input id=${id} role=spinbutton aria-label=${id} aria-valuemax=${most} aria-valuenow=0>`
  await space.open(`<div>${part('Stunde', 23)}:${part('Minuten', 59)}</div>`)
  expect(await space.ok('fill', { target: '#Stunde', text: '2 pm' })).toMatch(/"Stunde" = "14".*"Minuten" = "00"/)
  await space.ok('fill', { target: '#Minuten', text: '45' })
  expect(await space.ok('snapshot')).toMatch(/"Stunde" = "14".*"Minuten" = "45"/)
})

test('a picker that shows the date late is not given other spellings', async ({ space, site }) => {
  await space.open(`<div class=date-picker><input id=f></div><p id=chosen></p>
    <script>f.onblur = () => {
      const typed = f.value
      record(typed)
      f.value = ''
      setTimeout(() => (chosen.textContent = f.value = typed), 150)
    }</script>`)
  expect(await space.ok('fill', { target: '#f', text: '4 March 2027' })).toContain('= "2027-03-04"')
  await expect.poll(site.records).toEqual(['2027-03-04'])
})
