import { fromPackages } from '../support/packages.ts'
import { expect, test } from '../support/pages.ts'

const LINES = Array.from({ length: 200 }, (_, index) => `${index % 2 ? '  ' : '\t'}step(${index})`).join('\n')

test('a long text in a field is marked as cut, and read gives all of it', async ({ space }) => {
  const snapshot = await space.open(`<textarea id=steps>${LINES}</textarea><textarea>Short…</textarea>`)
  expect(snapshot.match(/partly shown/g)).toHaveLength(1)
  expect(await space.ok('read', { target: '#steps' })).toContain(LINES)
})

test('a text of many lines replaces what a field held, with one trusted event', async ({ space, site }) => {
  await space.open(`<textarea id=steps oninput="record([event.isTrusted, value])">Old text</textarea>`)
  await space.ok('fill', { target: '#steps', text: LINES })
  await expect.poll(site.records).toEqual([[true, LINES]])
})

test('a page sees all of a text of many lines before its field changes, and can refuse it', async ({ space, site }) => {
  await space.open(`<textarea id=steps>Old text</textarea>
    <script>steps.addEventListener('beforeinput', (event) => { record(event.data); event.preventDefault() })</script>`)
  expect(await space.fails('fill', { target: '#steps', text: LINES })).toContain('it holds "Old text"')
  await expect.poll(site.records).toEqual([LINES])
})

test('CodeMirror 5 is one field, which is read whole and filled exactly', async ({ space, site }) => {
  const files = [
    'lib/codemirror.js',
    'lib/codemirror.css',
    'mode/javascript/javascript.js',
    'addon/edit/closebrackets.js',
  ]
  const snapshot = await space.open(`${fromPackages(site, ...files.map((file) => `codemirror/${file}`))}
    <div id=script></div><div id=fixed></div><button id=save onclick="record(editor.getValue()); this.append('.')">Save</button>
    <script>
      const editor = CodeMirror(script, { value: ${JSON.stringify(LINES)}, lineNumbers: true, autoCloseBrackets: true })
      CodeMirror(fixed, { value: 'a = 1\\n\\nb = 2', readOnly: true })
    </script>`)
  const [target, fixed] = snapshot.match(/@\d+(?= \[textbox\])/g)!
  expect(snapshot).toContain('partly shown')
  expect(snapshot).toContain('= "a = 1\\n\\nb = 2" (hint: "code editor")')
  for (const args of [{ target }, { target: '#script' }, {}]) expect(await space.ok('read', args)).toContain(LINES)
  expect(await space.fails('fill', { target: fixed, text: 'c = 3' })).toContain('did not keep the text')
  const texts = ['if (a) {\nb("é")\n      }\n', '(', '']
  for (const text of texts) {
    await space.ok('fill', { target, text })
    await space.ok('click', { target: '#save' })
  }
  await expect.poll(site.records).toEqual(texts)
})

test('an editor that gives up no text is read as far as it is drawn, and says so', async ({ space }) => {
  await space.open(`<div class=monaco-editor id=code style="height:20px;overflow:hidden"><textarea hidden></textarea>
    <div class=view-line>one</div><div class=view-line>two</div></div>`)
  expect(await space.ok('read', { target: '#code' })).toMatch(/did not give its whole text[^]*one/)
  expect(await space.ok('read')).toContain('partly shown')
})
