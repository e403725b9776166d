import { bundled, fromPackages } from '../support/packages.ts'
import { expect, refOf, test } from '../support/pages.ts'

test("a controlled React form's own state gets every value", async ({ space, site }) => {
  const snapshot = await space.open(`<main></main>${await bundled(site, 'react-form.tsx')}`)
  const on = (action: string, name: string, text?: string) => ({
    action,
    target: refOf(snapshot, name),
    ...(text && { text }),
  })
  expect(await space.fails('fill', { target: refOf(snapshot, 'fixed'), text: 'x' })).toContain('it holds "Fixed"')
  const actions = [
    on('fill', 'name', 'Ada'),
    on('fill', 'code', 'ab12'),
    on('fill', 'day', '2027-03-14'),
    on('select', 'size', 'L'),
    on('fill', 'notes', 'One\nTwo'),
    on('check', 'gift'),
    on('click', 'Save'),
  ]
  expect(await space.ok('batch', { actions })).toContain('Saved Ada')
  await expect
    .poll(site.records)
    .toEqual([{ name: 'Ada', code: 'AB12', day: '2027-03-14', size: 'L', notes: 'One\nTwo', gift: true }])
})

test("Quill's model holds what was filled in, and loses it when cleared", async ({ space, site }) => {
  await space.open(`${fromPackages(site, 'quill/dist/quill.js', 'quill/dist/quill.snow.css')}
    <div id=editor><h1>Old</h1><ul><li>text</li></ul></div><button id=save onclick="record(quill.getText()); this.append('.')">Save</button>
    <script>const quill = new Quill(editor, { theme: 'snow' })</script>`)
  const texts = ['Dear Ada,\n\nThe café opens at 9 ☕', 'Short', '']
  for (const text of texts) {
    await space.ok('fill', { target: '.ql-editor', text })
    await space.ok('click', { target: '#save' })
  }
  await expect.poll(site.records).toEqual(texts.map((text) => `${text}\n`))
})

test('select2 takes a choice from a long list, several choices, and one from a server', async ({ space, site }) => {
  const options = Array.from({ length: 60 }, (_, index) => `<option>Town ${index}`).join('')
  site.route('/people', ({ url }, response) => {
    const results = url!.includes('Gr') ? [{ id: 'grace', text: 'Grace Hopper' }] : []
    setTimeout(
      () => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results })),
      200,
    )
  })
  await space.open(`${fromPackages(site, 'jquery/dist/jquery.js', 'select2/dist/js/select2.js', 'select2/dist/css/select2.css')}
    <p><select id=one>${options}</select><p><select id=many multiple>${options}</select><p><select id=far></select><script>
      $('#one, #many').select2({ width: 300 })
      $('#far').select2({ width: 300, minimumInputLength: 2, ajax: { url: '/people', delay: 250 } })
      $('select').on('change', ({ target }) => record($(target).val()))</script>`)
  const drawn = (id: string) => `#${id} + span [role=combobox]`
  expect(await space.ok('select', { target: drawn('one'), text: 'Town 47' })).toContain('Selected "Town 47"')
  expect(await space.fails('select', { target: drawn('one'), text: 'Atlantis' })).toContain('has no option')
  await space.ok('select', { target: '#one', text: 'Town 2' })
  await space.ok('select', { target: drawn('many'), text: 'Town 5, Town 30' })
  await space.ok('select', { target: drawn('many'), text: 'Town 5' })
  await space.ok('select', { target: drawn('far'), text: 'Grace Hopper' })
  await expect.poll(site.records).toEqual(['Town 47', 'Town 2', ['Town 5'], ['Town 5', 'Town 30'], 'grace'])
})

test('flatpickr is filled through its calendar, and takes a click on a day of its second month', async ({
  space,
  site,
}) => {
  await space.open(`${fromPackages(site, 'flatpickr/dist/flatpickr.js', 'flatpickr/dist/flatpickr.css')}<input id=day aria-label=Day>
    <script>flatpickr(day, { showMonths: 2, defaultDate: '2027-03-01', onChange: (_, text) => record(text) })</script>`)
  await space.ok('click', { target: '#day' })
  const calendar = await space.ok('snapshot', { full: true })
  expect(await space.ok('click', { target: refOf(calendar, 'April 14, 2027') })).toContain('= "2027-04-14"')
  await space.ok('fill', { target: '#day', text: '9 December 2027' })
  await expect.poll(site.records).toEqual(['2027-04-14', '2027-12-09'])
})

test('AG Grid is sorted, edited, scrolled and filtered', async ({ space, site }) => {
  await space.open(`${fromPackages(site, 'ag-grid-community/dist/ag-grid-community.min.js')}<div id=grid style="height:400px"></div><script>
    agGrid.createGrid(grid, {
      columnDefs: [{ field: 'name', editable: true, filter: true, floatingFilter: true }, { field: 'stock' }],
      rowData: Array.from({ length: 500 }, (_, index) => ({ name: 'Part ' + index, stock: 500 - index })),
      rowSelection: { mode: 'multiRow' },
      onCellValueChanged: ({ data }) => record(data),
      onRowSelected: ({ data }) => record(data.name),
    })</script>`)
  expect(await space.ok('click', { target: '.ag-header-cell[col-id=stock] .ag-header-cell-text' })).toContain(
    'Part 499',
  )
  await space.ok('click', { target: '[row-id="498"] [col-id=name]', double: true })
  await space.ok('fill', { target: '.ag-cell-editor input', text: 'Bolt' })
  await space.ok('press', { key: 'Enter' })
  const end = await space.ok('scroll', { target: '[row-id="497"]', direction: 'bottom' })
  expect(end).toMatch(/reached the bottom[^]*Part 0/)
  await space.ok('check', { target: '[row-id="1"] input' })
  expect(await space.ok('fill', { target: '.ag-floating-filter input:enabled', text: 'Part 250' })).toContain('|250|')
  await expect.poll(site.records).toEqual([{ name: 'Bolt', stock: 2 }, 'Part 1'])
})

for (const forceFallback of [false, true]) {
  test(`SortableJS reorders and moves items by ${forceFallback ? 'pointer events' : 'native drag and drop'}`, async ({
    space,
    site,
  }) => {
    const list = (ids: string[]) =>
      `<ul style="float:left;width:200px">${ids.map((id) => `<li id=${id} style="height:40px">${id}</li>`).join('')}</ul>`
    await space.open(`${fromPackages(site, 'sortablejs/Sortable.js')}${list(['a', 'b', 'c', 'd'])}${list(['x'])}<script>
      const lists = [...document.querySelectorAll('ul')]
      const onEnd = () => record(lists.map((list) => list.textContent).join('|'))
      for (const list of lists) new Sortable(list, { group: 'all', animation: 150, forceFallback: ${forceFallback}, onEnd })</script>`)
    for (const [target, to] of [
      ['#a', '#c'],
      ['#d', '#b'],
      ['#c', '#x'],
    ]) {
      expect(await space.ok('drag', { target, to })).toContain('It moved.')
    }
    await expect.poll(site.records).toEqual(['bcad|x', 'dbca|x', expect.stringMatching(/^dba\|(cx|xc)$/)])
  })
}
