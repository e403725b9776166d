// Learns a control of a real page, changes the page, and looks for the control again with no model:
// node e2e/intents/healing.js [development|held-out] [FIRST_SEED] [ROUNDS]
import { installChanges } from './changes.js'
import { DEBIAN } from './labels.js'
import { withHarness } from './start.js'

const PAGES = {
  development: [
    '/adminlte/pages/forms/general.html',
    '/adminlte/pages/mailbox/mailbox.html',
    '/adminlte/pages/examples/projects.html',
    '/adminlte/pages/examples/e-commerce.html',
    '/sbadmin2/register.html',
    '/sbadmin2/tables.html',
    '/gentelella/production/form_validation.html',
    '/gentelella/production/contacts.html',
    `${DEBIAN}/developers-reference/de/scope.html`,
    '/postgresql/sql-delete.html',

    '/backstrap/dist/register.html',
    '/backstrap/dist/base/forms.html',
    '/backstrap/dist/notifications/modals.html',
    '/sbadmin/dist/index.html',
    '/agency/dist/index.html',
    '/blog/dist/contact.html',
    '/dsfr/example/layout/page/login/1-default/index.html',
    '/django/users.en.html',
    '/django/user.fr.html',
    '/django/index.de.html',
    '/django/allauth-signup.es.html',
    `${DEBIAN}/doc/python-django-doc/html/misc/api-stability.html`,
  ],
  'held-out': [
    '/appbuilder/login.nl.html',
    '/appbuilder/list.en.html',
    '/appbuilder/add.pl.html',
    '/appbuilder/show.es.html',
    '/creative/dist/index.html',
    '/dsfr/example/layout/page/register/2-steps/2c-address/index.html',
    '/gentelella/production/inbox.html',
    '/backstrap/dist/buttons/button-group.html',
    `${DEBIAN}/doc/python-attr-doc/html/hashing.html`,
    `${DEBIAN}/doc/python-flask-doc/html/shell.html`,
    `${DEBIAN}/doc/installation-guide-amd64/ko/ch01s01.html`,
    '/adminlte/pages/examples/profile.html',
  ],
}
const KINDS = {
  'Classes and ids renamed': ['rename'],
  'Wrappers added': ['wrap'],
  'Order changed': ['reorder'],
  'Label reworded': ['reword'],
  'A look-alike added': ['imitate'],
  'Renamed, wrapped and reordered': ['reorder', 'wrap', 'rename'],
  'Renamed, wrapped and reworded': ['reword', 'wrap', 'rename'],
  'Target removed': ['remove'],
  'Removed, and a look-alike added': ['imitateLoosely', 'remove'],
}
const MOST_TRIES = 6
const [set = 'held-out', firstSeed = '1', rounds = '3'] = process.argv.slice(2)
if (!PAGES[set]) throw new Error(`Name one of: ${Object.keys(PAGES).join(', ')}.`)

let seed = Number(firstSeed)
const results = []

/** Undefined when the change cannot be made to the control that this seed picks. */
async function trial(harness, changes) {
  const cache = harness.caches.ofSpace(String(++seed))
  await harness.evaluate(`bench.pick(${seed})`)
  const words = await harness.learn(cache, '[bench-truth]')
  if (!(await harness.evaluate(`bench.change(${JSON.stringify(changes)})`))) return undefined

  const now = await harness.evaluate(
    `document.querySelector('[bench-truth]')?.outerHTML.replace(/\\s+/g, ' ').slice(0, 240)`,
  )
  if (!words) return { result: 'unnamed', text: `No words single out ${now}` }
  const { finding, text, isRight } = await harness.judge(words, '[bench-truth]', cache)
  const result = isRight ? 'found' : finding.verdict === 'clear' ? 'wrong' : 'refused'
  return { result, text: `${words}, now ${now ?? 'gone'}\n${text}` }
}

await withHarness(async (harness) => {
  for (const path of PAGES[set]) {
    await harness.open({ path, prepare: `(${installChanges.toString()})()` })
    for (const [kind, changes] of Array.from({ length: Number(rounds) }, () => Object.entries(KINDS)).flat()) {
      let outcome
      for (let tries = 0; !outcome && tries < MOST_TRIES; tries++) outcome = await trial(harness, changes)
      if (!outcome) continue
      const exists = !changes.includes('remove')
      results.push({ kind, exists, result: outcome.result })
      if (outcome.result === 'wrong' || (exists && outcome.result !== 'found'))
        console.log(`${outcome.result}: ${kind}, seed ${seed}, ${path}\n${outcome.text}\n`)
    }
  }
})

function row(name, cases) {
  const counts = ['found', 'refused', 'unnamed', 'wrong'].map(
    (kind) => cases.filter(({ result }) => result === kind).length,
  )
  return `| ${name} | ${cases.length} | ${counts.join(' | ')} |`
}
console.log('| Change | Cases | Found | Refused | No words | Wrong |\n| --- | --- | --- | --- | --- | --- |')
for (const name of Object.keys(KINDS))
  console.log(
    row(
      name,
      results.filter(({ kind }) => kind === name),
    ),
  )
console.log(
  row(
    'Targets that still exist',
    results.filter(({ exists }) => exists),
  ),
)
console.log(row('All', results))
