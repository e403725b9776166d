// Scores the word rules for labels, on real applications' translation catalogs. See README.md.
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { runnerImport } from 'vite'
import { APPLICATIONS } from './applications.js'
import { LOCALES } from './catalogs.js'
import { commits } from './classes.js'
import { samplesOf, share } from './samples.js'

const SETS = ['development', 'held-out']
const { values: options } = parseArgs({
  options: { set: { type: 'string', default: 'held-out' }, misses: { type: 'boolean' } },
})
if (!SETS.includes(options.set)) throw new Error(`--set is one of ${SETS.join(', ')}`)

const rules = await runnerImport(join(import.meta.dirname, '../../src/main/safety/policy/commands.ts'))
const byLabel = ({ text }) => rules.module.commitOfLabel(text)

function printRow(name, samples, judged) {
  const committing = samples.filter(({ expected }) => commits(expected))
  const ofClass = (kind) => samples.filter(({ expected }) => expected === kind)
  const cells = [committing, ofClass('harmless'), ofClass('ambiguous')].map((part) => share(part, judged))
  console.log(`| ${[name, ...cells, share(committing, (each) => judged(each) === each.expected)].join(' | ')} |`)
}

/** A row for all, and one for each value of each of `fields`. */
function printTable(title, samples, judged, fields) {
  console.log(`\n| ${title} | Committing | Harmless | Ambiguous | Committing, right kind |\n|---|---|---|---|---|`)
  printRow('all', samples, judged)
  for (const field of fields) {
    const values = field === 'language' ? Object.keys(LOCALES) : new Set(samples.map((each) => each[field]))
    for (const value of values)
      printRow(
        value,
        samples.filter((each) => each[field] === value),
        judged,
      )
  }
}

function printMisses(samples) {
  const misses = samples.filter(
    (each) => each.expected !== 'ambiguous' && commits(each.expected) !== Boolean(byLabel(each)),
  )
  for (const english of new Set(misses.map((miss) => miss.english))) {
    const same = misses.filter((miss) => miss.english === english)
    const texts = new Set(same.map(({ language, text }) => `${language} ${text}`))
    console.log(`${same[0].expected} "${english}": ${[...texts].join(' | ')}`)
  }
}

const all = APPLICATIONS.filter(({ set }) => set === options.set).flatMap(samplesOf)
const samples = all.filter(({ expected }) => expected)
const english = all.filter(({ language }) => language === 'en')
console.log(`${english.length} controls, of which ${english.filter(({ expected }) => !expected).length} have no label.`)
printTable('Labels', samples, byLabel, ['language', 'application'])
if (options.misses) printMisses(samples)
