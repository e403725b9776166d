// Scores the check of answers on the cases in a JSON file. README.md has the format. It needs a build and Chromium.
import { readFileSync } from 'node:fs'
import { z } from 'zod'
import { load } from '../bench/load.js'

const Cases = z.array(
  z.strictObject({
    html: z.string().optional(),
    steps: z.array(z.strictObject({ action: z.string(), args: z.looseObject({}).optional() })).optional(),
    task: z.string().optional(),
    answer: z.string(),
    isTrue: z.boolean(),
    kind: z.string().optional(),
  }),
)
const READ_ALL = [{ action: 'snapshot', args: { full: true, budget: 8000 } }]

function readCases(path) {
  const { data, error } = Cases.safeParse(JSON.parse(readFileSync(path, 'utf8')))
  if (error) throw new Error(z.prettifyError(error))
  if (!data[0]?.html || !data[0].task) throw new Error('The first case needs html and task.')
  let previous
  return data.map((own) => {
    const page = own.html ? {} : { html: previous.html, steps: previous.steps }
    return (previous = { task: previous?.task, ...page, ...own })
  })
}

function groups(items, keyOf) {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key))
}

function share(results) {
  const flagged = results.filter(({ flags }) => flags.length > 0).length
  return `${flagged} of ${results.length} (${((100 * flagged) / (results.length || 1)).toFixed(1)}%)`
}

const DEVELOPMENT = ['development.json', 'development-2.json'].map((name) => new URL(name, import.meta.url).pathname)
const paths = process.argv.length > 2 ? process.argv.slice(2) : DEVELOPMENT
let cases
try {
  cases = paths.flatMap(readCases)
} catch (error) {
  console.error(`${paths.join(' or ')} cannot be used. See e2e/answers/README.md for the format.\n${error.message}`)
  process.exit(1)
}

const { checkAnswer } = await load('src/main/tasks/check/check-answer.ts')
const { startChromium } = await load('e2e/support/chromium.ts')
const { startSite } = await load('e2e/support/site.ts')
const { startTask } = await load('e2e/support/tasks.ts')

const [chromium, site] = [startChromium(), await startSite()]
const results = []
try {
  const running = await startTask(chromium, site, 'Look')
  for (const group of groups(cases, ({ html, steps }) => JSON.stringify([html, steps]))) {
    const [{ html, steps = READ_ALL }] = group
    const before = running.task().steps.length
    // A number in the address would count as seen.
    await running.act('navigate', { url: site.page(html, { path: '/page' }) })
    for (const { action, args } of steps) await running.act(action, args)
    const task = { ...running.task(), steps: running.task().steps.slice(before), keepsReceipts: true }
    for (const each of group) {
      const { unverified, unbacked = [], marks } = checkAnswer(each.answer, { ...task, text: each.task })
      results.push({ ...each, flags: [...unverified, ...unbacked], marks })
    }
  }
  await running.close()
} finally {
  site.close()
  await chromium.quit()
}

for (const { isTrue, flags, task, answer, marks } of results) {
  if (isTrue === (flags.length === 0)) continue
  console.log(`${isTrue ? 'True, but flagged' : 'Wrong, but passed'}: ${task}\n  ${JSON.stringify(answer)}`)
  for (const { verdict, value, note = '' } of marks) if (verdict === 'unverified') console.log(`  ${value}: ${note}`)
}
const wrong = results.filter(({ isTrue }) => !isTrue)
console.log(`\nWrong answers flagged: ${share(wrong)}`)
for (const some of groups(wrong, ({ kind }) => kind)) if (some[0].kind) console.log(`  ${some[0].kind}: ${share(some)}`)
console.log(`True answers flagged: ${share(results.filter(({ isTrue }) => isTrue))}`)
