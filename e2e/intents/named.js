// Scores the named intents on real pages: node e2e/intents/named.js [development|held-out]
import { CORRECTED } from './corrected.js'
import { DEVELOPMENT } from './development.js'
import { HELD_OUT } from './held-out.js'
import { withHarness } from './start.js'

const SETS = { development: [...DEVELOPMENT, ...CORRECTED], 'held-out': HELD_OUT }
const pages = SETS[process.argv[2] ?? 'held-out']
if (!pages) throw new Error(`Name one of: ${Object.keys(SETS).join(', ')}.`)

const results = []
await withHarness(async (harness) => {
  for (const [index, page] of pages.entries()) {
    await harness.open(page)
    for (const [intent, selector] of Object.entries(page.labels)) {
      if (selector && !(await harness.evaluate(`!!document.querySelector(${JSON.stringify(selector)})`)))
        throw new Error(`The label of ${intent} on ${page.path ?? `page ${index + 1}`} matches nothing.`)
      const { finding, text, isRight } = await harness.judge(intent, selector)
      const isClear = finding.verdict === 'clear'
      const result = isRight || (!selector && !isClear) ? 'right' : isClear ? 'wrong' : 'refused'
      results.push({ intent, result, hasNone: !selector })
      if (result !== 'right') console.log(`${result}: ${intent} on ${page.path ?? `page ${index + 1}`}\n${text}\n`)
    }
  }
})

function row(name, cases) {
  const counts = ['right', 'refused', 'wrong'].map((kind) => cases.filter(({ result }) => result === kind).length)
  return `| ${name} | ${cases.length} | ${counts.join(' | ')} | ${((100 * counts[0]) / cases.length).toFixed(1)}% |`
}
console.log('| Intent | Cases | Right | Refused | Wrong | Share right |\n| --- | --- | --- | --- | --- | --- |')
for (const name of [...new Set(results.map(({ intent }) => intent))].toSorted((a, b) => a.localeCompare(b)))
  console.log(
    row(
      name,
      results.filter(({ intent }) => intent === name),
    ),
  )
console.log(
  row(
    'Where the page has none',
    results.filter(({ hasNone }) => hasNone),
  ),
)
console.log(row(`All, on ${pages.length} pages`, results))
