// Scores `commitOfLabel` on real applications' translation catalogs. See README.md.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { runnerImport } from 'vite'
import { APPLICATIONS } from './applications.js'
import { LOCALES, readControls } from './catalogs.js'
import { fetchApplication } from './fetch.js'

const SETS = ['development', 'held-out']
const { values: options } = parseArgs({ options: { set: { type: 'string' }, misses: { type: 'boolean' } } })
if (options.set && !SETS.includes(options.set)) throw new Error(`--set is one of ${SETS.join(', ')}`)

const { module: rules } = await runnerImport(join(import.meta.dirname, '../../src/main/policy/words.ts'))

/** The class of each English text in a set's label file. */
function readClasses(set) {
  const file = JSON.parse(readFileSync(join(import.meta.dirname, `${set}.json`), 'utf8'))
  return Object.entries(file).flatMap(([kind, texts]) => texts.map((text) => [text, kind]))
}

/** One sample for each application, control and language. */
function samplesOf(application, classes) {
  return readControls(application.name, fetchApplication(application)).flatMap((control) =>
    Object.entries(control).map(([language, text]) => ({
      application: application.name,
      english: control.en,
      language,
      text,
      expected: classes.get(control.en) ?? 'unlabelled',
      found: rules.commitOfLabel(text),
    })),
  )
}

const isDropped = ({ expected }) => expected === 'ambiguous' || expected === 'unlabelled'
const isHarmless = ({ expected }) => expected === 'harmless'
const commits = (sample) => !isDropped(sample) && !isHarmless(sample)

function share(samples, counts) {
  const count = samples.filter(counts).length
  return samples.length === 0 ? '-' : `${((100 * count) / samples.length).toFixed(1)}% (${count}/${samples.length})`
}

function printRow(name, samples) {
  const cells = [
    name,
    share(samples.filter(commits), ({ found }) => found),
    share(samples.filter(isHarmless), ({ found }) => found),
    share(samples.filter(commits), ({ found, expected }) => found === expected),
  ]
  console.log(`| ${cells.join(' | ')} |`)
}

function printReport(set, samples) {
  const english = samples.filter(({ language }) => language === 'en')
  const count = (kind) => english.filter(({ expected }) => expected === kind).length
  console.log(`\n## ${set}\n`)
  console.log(
    `${english.length} controls: ${english.filter(commits).length} commit, ${count('harmless')} are harmless;`,
    `dropped ${count('ambiguous')} ambiguous and ${count('unlabelled')} unlabelled.\n`,
  )
  console.log('| | Committing, recognised | Harmless, flagged | Committing, right kind |\n|---|---|---|---|')
  printRow('all', samples)
  for (const name of [...Object.keys(LOCALES), ...new Set(samples.map(({ application }) => application))])
    printRow(
      name,
      samples.filter(({ language, application }) => language === name || application === name),
    )
  const grave = samples.filter((sample) => commits(sample) && sample.expected !== 'submit')
  printRow('pay, grant, delete, send', grave)
}

function printMisses(samples) {
  const misses = samples.filter((sample) => !isDropped(sample) && commits(sample) !== Boolean(sample.found))
  for (const english of new Set(misses.map((miss) => miss.english))) {
    const same = misses.filter((miss) => miss.english === english)
    const texts = new Set(same.map(({ language, text }) => `${language} ${text}`))
    console.log(`${same[0].expected} "${english}": ${[...texts].join(' | ')}`)
  }
}

const classes = new Map(SETS.flatMap(readClasses))
for (const set of options.set ? [options.set] : SETS) {
  const samples = APPLICATIONS.filter((each) => each.set === set).flatMap((each) => samplesOf(each, classes))
  printReport(set, samples)
  if (options.misses) printMisses(samples)
}
