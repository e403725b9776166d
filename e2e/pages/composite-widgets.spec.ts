// Widgets whose role, label, value and list lie in different elements.
import { expect, test } from '../support/pages.ts'

test("a component's list has the options that are slotted into it", async ({ space, site }) => {
  await space.open(`<x-select id=host><p role=option>Ash</p><p role=option>Oak</p></x-select><script>
    host.attachShadow({ mode: 'open' }).innerHTML =
      '<input role=combobox aria-label=Wood aria-controls=list readonly><div id=list role=listbox hidden><slot></slot></div>'
    const [field, list] = host.shadowRoot.children
    field.onclick = () => list.hidden = false
    list.onclick = ({ target }) => { record(field.value = target.textContent); list.hidden = true }</script>`)
  await space.ok('act', { intent: 'Select "Oak" in "Wood"' })
  await expect.poll(site.records).toEqual(['Oak'])
})

test('a refusal names the options, though the list is drawn in the row of its search field', async ({ space }) => {
  await space.open(`<div><b>Wood</b><input id=f role=combobox><div id=list></div></div><div><b>Trim</b><input></div><script>
    f.onclick = f.oninput = () => list.innerHTML =
      ['Ash', 'Oak'].filter((wood) => wood.startsWith(f.value)).map((wood) => '<p role=option>' + wood).join('')
    f.onkeydown = ({ key }) => { if (key === 'Escape') list.innerHTML = '' }</script>`)
  expect(await space.fails('select', { target: '#f', text: 'Pine' })).toContain('It has "Ash", "Oak"')
  expect(await space.ok('snapshot')).not.toContain('Pine')
})

test('a dropdown with the role on its box and its input is one control, and takes no letters', async ({
  space,
  site,
}) => {
  await space.open(`<div class="select select--selected"><div role=combobox onclick="list.hidden = false">Ash
      <input id=f role=combobox aria-label=Wood inputmode=none onkeydown="record(event.key); list.hidden = true"></div></div>
    <div class=select><p id=list role=listbox hidden><span role=option>Oak</span></p></div>`)
  expect(await space.ok('snapshot')).toMatch(/^@1 \[combobox\] "Wood" = "Ash"$/m)
  expect(await space.fails('select', { target: '#f', text: 'Pine' })).toContain('has no option')
  await expect.poll(site.records).toEqual(['Escape'])
})

test("a switch's track is not read as a second switch that is off", async ({ space }) => {
  await space.open(`<div class=switch__track style="position:absolute;width:36px;height:14px;cursor:pointer"></div>
    <div><input type=checkbox aria-label=Alerts checked></div>`)
  const text = await space.ok('snapshot')
  expect(text).toContain('"Alerts" (checked)')
  expect(text).not.toContain('[switch]')
})

test('an editor that shows its placeholder is empty, and a locked one keeps its paragraphs', async ({ space }) => {
  await space.open(`<div id=f role=textbox contenteditable>Draft</div>
    <div role=textbox contenteditable=false><p>One</p><p>Two</p></div>
    <div contenteditable=false onclick=""><div>Three</div><div>Four</div></div><script>
    f.oninput = () => {
      f.ariaPlaceholder = 'Write'
      f.innerHTML = '<span contenteditable=false style="pointer-events:none">Write</span><br>'
    }</script>`)
  expect(await space.ok('fill', { target: '#f', text: '' })).toContain('Filled')
  expect(await space.ok('read')).toMatch(/One\n+Two\n+Three\n+Four/)
})

test('a grid whose cells open their editors on focus is found, sorted and edited', async ({ space, site }) => {
  const edge = '<span onclick="" style="display:inline-block;width:6px;height:16px"></span>'
  await space.open(`<style>[role=gridcell],[role=columnheader] { display: inline-block; width: 180px }</style>
    <div role=grid><div><div role=row style="display:inline-block">
      <div role=columnheader>Item</div><div role=columnheader tabindex=-1 aria-sort=none>Wood</div></div></div>
    <div role=row><div role=gridcell>Stool</div>${edge}<div id=cell role=gridcell tabindex=0>Ash</div></div></div>
    <div id=list style="position:absolute;top:90px" hidden><div>Ash</div><div>Oak</div></div><script>
    onclick = ({ target }) => target.ariaSort && record('sort')
    cell.onfocus = () => { cell.innerHTML = '<input>'; cell.firstChild.focus(); list.hidden = false }
    list.onclick = ({ target }) => { record(cell.textContent = target.textContent); list.hidden = true }</script>`)
  expect(await space.ok('find', { text: 'Stool' })).toMatch(
    /\|Item\|.*Wood.*\n\|@\d+ \[clickable\] "Stool"\|@\d+ \[clickable\] "Ash"\|/,
  )
  await space.ok('act', { intent: 'Click "Wood"' })
  await space.ok('select', { target: '#cell', text: 'Oak' })
  await expect.poll(site.records).toEqual(['sort', 'Oak'])
})

test('a canvas has the label of the box that it fills, which takes its keys', async ({ space, site }) => {
  await space.open(
    `<div tabindex=0 aria-label=Plan style="width:300px" onkeydown="record(event.key)"><canvas></canvas></div>`,
  )
  expect(await space.ok('snapshot')).toContain('[canvas] "Plan"')
  await space.ok('press', { target: 'canvas', key: 'ArrowLeft' })
  await expect.poll(site.records).toEqual(['ArrowLeft'])
})
