// Scores how limits are read from tasks. See README.md.
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { createServer } from 'vite'
import { wholeNumber } from '../eval/options.js'

/** The measure is of what is read, not of how fast, so a slow computer or a relay gets more time than a task gives. */
const DEADLINE_MS = 30 * 60_000

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string', default: '' },
    'model-url': { type: 'string' },
    every: { type: 'string', default: '1' },
    'at-once': { type: 'string', default: '1' },
    misses: { type: 'boolean' },
  },
})
const [file = join(import.meta.dirname, 'development.json')] = positionals
const every = wholeNumber('every', options.every, 1000)
const atOnce = options['model-url'] ? wholeNumber('at-once', options['at-once'], 100) : 1
// The providers are imported when first used, so the loader stays open until the end.
const loader = await createServer({
  configFile: false,
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
})
const errand = await loader.ssrLoadModule(join(import.meta.dirname, 'parts.ts'))
const phrasings = errand.phrasingsSchema
  .parse(JSON.parse(readFileSync(file, 'utf8')))
  .filter((_, index) => index % every === 0)

async function openModel({ model: name, 'model-url': url }) {
  const endpoint = {
    kind: 'server',
    title: 'The server',
    keyAdvice: '',
    url,
    apiKey: process.env.ERRAND_API_KEY ?? '',
    fetch,
    patienceMs: DEADLINE_MS,
  }
  if (url) return new errand.ServerModel({ kind: 'server', url, name }, () => endpoint)
  return name ? errand.Engine.load(name) : undefined
}

const model = await openModel(options)
let unusable = 0

async function read(text) {
  const byRules = errand.readLimits(text)
  if (!model) return errand.listLimits(byRules)
  const question = { ...errand.limitsQuestion(text), deadlineMs: DEADLINE_MS }
  const byModel = await errand.askSideQuestion(model, question, new AbortController().signal)
  if (!byModel) unusable++
  return errand.listLimits(errand.withModelLimits(byRules, byModel ?? []))
}

const results = []
const waiting = phrasings.values()
async function work() {
  for (const phrasing of waiting) {
    const { missing, extra } = errand.score(phrasing, await read(phrasing.text))
    const isRight = missing.length + extra.length === 0
    results.push({ isRight, hasLimits: phrasing.limits.length > 0, missing, extra })
    const chips = (limits) => limits.map(errand.describeLimit).join('; ') || 'none'
    if (options.misses && !isRight) console.log(`${phrasing.text}\n  missing ${chips(missing)}, extra ${chips(extra)}`)
  }
}
await Promise.all(Array.from({ length: atOnce }, work))

await loader.close()

function printRow(name, among, holds) {
  const count = among.filter(holds).length
  console.log(`| ${name} | ${count} of ${among.length} | ${((100 * count) / (among.length || 1)).toFixed(1)}% |`)
}

const reader = model ? `Rules and ${basename(options.model) || options['model-url']}` : 'Rules alone'
console.log(`\n| ${reader}, on ${basename(file)} | Phrasings | Share |\n|---|---|---|`)
printRow('Right', results, ({ isRight }) => isRight)
for (const hasLimits of [true, false]) {
  const among = results.filter((result) => result.hasLimits === hasLimits)
  printRow(`Right, of those with ${hasLimits ? 'limits' : 'none'}`, among, ({ isRight }) => isRight)
}
printRow('A limit is missing', results, ({ missing }) => missing.length > 0)
printRow('A limit is extra', results, ({ extra }) => extra.length > 0)
if (unusable > 0) console.log(`\nThe model gave no usable reply to ${unusable}, so the rules' result stood.`)
if (unusable === phrasings.length) process.exitCode = 1
