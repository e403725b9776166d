import fc from 'fast-check'
import { expect, refOf, test } from '../support/pages.ts'

const TODOS = `<div id=app></div><script>
  const todos = ['Milk', 'Eggs']
  const row = (todo) => '<li>' + todo + ' <button onclick="remove1(this)">Delete</button>'
  const draw = () => app.innerHTML = '<h1>Todos (' + todos.length + ')</h1><p>' + todos.length + ' left</p><button onclick="add()">Add</button>' +
    '<input id=text aria-label=New><ul>' + todos.map(row).join('') + '</ul><a href=/help>Help</a>'
  function add() { todos.push(text.value); record(todos); draw() }
  function remove1(button) { todos.splice(todos.indexOf(button.previousSibling.data.trim()), 1); record(todos); draw() }
  draw()</script>`

test('an app that redraws everything keeps its refs through a batch, and only its news is told', async ({
  space,
  site,
}) => {
  const snapshot = await space.open(TODOS)
  const adding = (text: string) => [
    { action: 'fill', target: refOf(snapshot, 'New'), text },
    { action: 'click', target: refOf(snapshot, 'Add') },
  ]
  const removal = { action: 'click', target: refOf(snapshot, 'Delete', 'Eggs') }
  const result = await space.ok('batch', { actions: [...adding('Tea'), ...adding('Jam'), removal] })
  expect(result).not.toMatch(/Milk|Help|"Add"/)
  await expect.poll(() => site.records().at(-1)).toEqual(['Milk', 'Tea', 'Jam'])
  expect(refOf(await space.ok('snapshot'), 'Delete', 'Milk')).toBe(refOf(snapshot, 'Delete', 'Milk'))
})

test('a ref outlasts a spinner, but not an action at whose end its element was gone', async ({ space }) => {
  const snapshot =
    await space.open(`<button id=reload onclick="app.textContent = 'Loading…'; setTimeout(draw, 200)">Reload</button>
    <button id=hide onclick="app.textContent = 'Hidden'">Hide</button>${TODOS}`)
  await space.ok('click', { target: '#reload' })
  await space.ok('get-ref', { target: refOf(snapshot, 'Add') })
  for (const target of ['#hide', '#reload']) await space.ok('click', { target })
  expect(await space.fails('click', { target: refOf(snapshot, 'Add') })).toContain('stale')
})

const DETAILS = {
  heading: '<h2>Order NAME</h2><p>Paid</p><button>Delete</button>',
  'line of text': '<p>Order NAME</p><button>Delete</button>',
  dialog: '<div role=dialog>Drop NAME?<p>This is final.</p><button>Delete</button></div>',
  key: '<button data-order-id=NAME>Delete</button>',
}
test('a button in no row does not pass to the record that is shown next', async ({ space }) => {
  for (const [by, view] of Object.entries(DETAILS)) {
    const snapshot = await space.open(`<div id=pane>${view.replace('NAME', '1042')}</div><button id=next>Next</button>
      <script>next.onclick = () => pane.innerHTML = '${view.replace('NAME', '1043')}'</script>`)
    await space.ok('click', { target: '#next' })
    expect(await space.fails('click', { target: refOf(snapshot, 'Delete') }), by).toContain('stale')
  }
})

test('whatever a list is redrawn as, a ref works if one row before and one after show its record', async ({
  space,
  site,
}) => {
  const names = fc.array(fc.constantFrom('Ada', 'Bob', 'Cy', 'Dee', 'Eve'), { minLength: 1, maxLength: 5 })
  const drawings = fc.sample(names, { seed: 17, numRuns: 16 })
  await space.open(`<button id=next>Next</button><p id=count></p><ul id=list></ul><script>
    const drawings = ${JSON.stringify(drawings)}
    next.onclick = () => { list.innerHTML = drawings.shift().map((name) => '<li>' + name + ' <button>Open</button>').join(''); count.textContent++ }
    list.onclick = ({ target }) => { record(target.previousSibling.data.trim()); count.textContent++ }
    next.click()</script>`)
  const opened: string[] = []
  for (const [index, after] of drawings.slice(1).entries()) {
    const refs = [...(await space.ok('snapshot')).matchAll(/(\w+) (@\d+) \[button\] "Open"/g)]
    expect(refs.map(([, name]) => name)).toEqual(drawings[index])
    await space.ok('click', { target: '#next' })
    for (const [, name, target] of refs) {
      const isKept = [drawings[index], after].every((all) => all.filter((each) => each === name).length === 1)
      expect((await space.act('click', { target })).status).toBe(isKept ? 'done' : 'failed')
      if (isKept) opened.push(name)
    }
  }
  expect(opened.length).toBeGreaterThan(3)
  await expect.poll(site.records).toEqual(opened)
})

test('a snapshot of one part leaves the refs in the rest valid', async ({ space, site }) => {
  const snapshot = await space.open(TODOS)
  await space.ok('snapshot', { selector: 'ul' })
  await space.ok('click', { target: `@${/^v\d+/.exec(snapshot)![0]}:e${refOf(snapshot, 'Add').slice(1)}` })
  await expect.poll(site.records).toHaveLength(1)
})

test('a long sidebar is cut before the change is, and a header stands for itself', async ({ space }) => {
  await space.open(`<button id=go>Go</button><div style="display:flex"><aside id=side style="width:900px;font-size:11px"></aside>
    <main><table id=rows><tr><th>Order<th>State</table></main></div><script>go.onclick = () => {
      side.innerHTML = Array.from({ length: 200 }, (_, index) => '<a href=/' + index + '>Folder ' + index + '</a> ').join('')
      rows.insertRow().innerHTML = '<td>77<td>Placed' }</script>`)
  expect(await space.ok('click', { target: '#go' })).toMatch(/\|Order\|State\|\n\|77\|Placed\|\naside:[^]*more: /)
})
