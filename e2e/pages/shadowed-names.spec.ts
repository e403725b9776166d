import { expect, refOf, test } from '../support/pages.ts'

/** A form with a field for every property of a form or a control, in a document with an image for each of its own. */
const pageWith = (
  shadows: boolean,
) => `<h1>Staff</h1><div id=app><form id=staff aria-label=Staff method=post action=/staff>
  <label>Name <input name=person></label> <label>Team <select name=team><option>Red<option>Blue</select></label>
  <table><tr><th>Person<th>Town<tr><td>Ada<td>Leeds<tr><td>Bob<td>York</table><button>Preview</button></form></div>
  <script>
    const [form, box] = [staff, document.body.appendChild(document.createElement('div'))]
    form.addEventListener('submit', (event) => { event.preventDefault(); record(event.submitter.textContent) })
    const namesOf = (...objects) => objects.flatMap((object) => { const names = []; for (const name in object) names.push(name); return names })
    const kinds = ['form', 'input', 'select', 'a', 'img', 'td', 'slot', 'iframe', 'details'].map((tag) => document.createElement(tag))
    const fields = [...new Set(namesOf(...kinds))].map((name) => '<input type=hidden name=' + name + '>')
    const images = namesOf(document).map((name) => '<img hidden name=' + name + '>')
    if (${shadows}) { form.insertAdjacentHTML('beforeend', fields.join('')); box.innerHTML = images.join('') }
  </script>`

test("no name of a field or an image hides a form's or the document's own properties", async ({ space, site }) => {
  const transcripts: string[] = []
  for (const shadows of [false, true]) {
    const snapshot = await space.open(pageWith(shadows))
    const texts = [
      snapshot,
      await space.ok('snapshot', { mode: 'form', selector: 'form', locators: true }),
      await space.ok('read'),
      await space.ok('find', { text: 'York' }),
      await space.ok('extract'),
      await space.ok('fill', { target: refOf(snapshot, 'Name'), text: 'Cy' }),
      await space.ok('select', { target: refOf(snapshot, 'Team'), text: 'Blue' }),
      await space.ok('scroll', { target: 'form' }),
      await space.ok('get-ref', { target: 'form' }),
      await space.ok('act', { intent: 'Click "Preview"' }),
    ]
    transcripts.push(texts.join('\n').replace(/http:\S+|[@ve]\d+| in the cache/g, ''))
  }
  expect(transcripts[1]).toBe(transcripts[0])
  await expect.poll(site.records).toEqual(['Preview', 'Preview'])
})
